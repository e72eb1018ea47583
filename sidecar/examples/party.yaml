title: A level-5 party holds the road
about: >
  A fighter with a glaive, Polearm Master and Sentinel, a Mobile rogue, a War Caster cleric and a wizard who sees the
  invisible meet wolves, a goblin and an ogre.
hint: >
  Drag a wolf at the fighter and take the attack. On a hit it stops ten feet short.
credit: >
  This work includes material taken from the System Reference Document 5.1 (SRD 5.1) by Wizards of the Coast LLC,
  available at https://dnd.wizards.com/resources/systems-reference-document. The SRD 5.1 is licensed under the
  Creative Commons Attribution 4.0 International License, available at
  https://creativecommons.org/licenses/by/4.0/legalcode.
rules: {preset: tactical, timeout: 0}
side_orders:
  party: {advance: notable, slip: notable, halt: notable}
  foes: {advance: notable, slip: notable, halt: always, opportunity: notable}
grid: {kind: square, width: 12, height: 8}
tokens:
  - {id: fighter, name: Fighter, side: party, at: [4, 2], reach: 10, initiative: 12, str_mod: 4, proficiency: 3,
     features: [polearm-master, sentinel],
     sheet: {ac: 18, hp: 49, strikes: 2, to_hit: 7, damage: 1d10+4, str_save: 7, dex_save: 1}}
  - {id: rogue, name: Rogue, side: party, at: [3, 6], speed: 40, initiative: 14, dex_mod: 4, proficiency: 3,
     features: [mobile],
     sheet: {ac: 16, hp: 38, to_hit: 7, damage: 1d8+4, str_save: 0, dex_save: 7}}
  - {id: cleric, name: Cleric, side: party, at: [4, 5], initiative: 6, str_mod: 2, proficiency: 3, traits: [shield],
     features: [war-caster],
     sheet: {ac: 18, hp: 43, to_hit: 5, damage: 1d6+2, str_save: 2, dex_save: 0}}
  - {id: wizard, name: Wizard, side: party, at: [1, 4], initiative: 9, dex_mod: 2, proficiency: 3,
     features: [see-invisibility],
     sheet: {ac: 12, hp: 32, to_hit: 5, damage: 1d4+2, str_save: -1, dex_save: 2}}
  - {id: wolf1, name: Wolf 1, side: foes, at: [10, 2], speed: 40, initiative: 19, cr: 0.25, features: [pack-tactics],
     sheet: {ac: 13, hp: 11, to_hit: 4, damage: 2d4+2, str_save: 1, dex_save: 2}}
  - {id: goblin, name: Goblin, side: foes, at: [9, 5], size: small, initiative: 17, cr: 0.25, traits: [shield],
     sheet: {ac: 15, hp: 7, to_hit: 4, damage: 1d6+2, str_save: -1, dex_save: 2}}
  - {id: wolf2, name: Wolf 2, side: foes, at: [10, 6], speed: 40, initiative: 15, cr: 0.25, features: [pack-tactics],
     sheet: {ac: 13, hp: 11, to_hit: 4, damage: 2d4+2, str_save: 1, dex_save: 2}}
  - {id: ogre, name: Ogre, side: foes, at: [10, 3], size: large, speed: 40, initiative: 3, cr: 2, str_mod: 4,
     sheet: {ac: 11, hp: 59, to_hit: 6, damage: 2d8+4, str_save: 4, dex_save: -1}}
setup:
  - {type: turn.start, token: wolf1, round: 1}
steps:
  - {type: token.move, token: wolf1, path: [[5, 2]], note: "A wolf runs at the fighter."}
  - {type: prompt.answer, option: take}
  - {type: attack.result, outcome: hit, damage: 8}
  - {type: turn.start, token: goblin, round: 1}
  - {type: token.move, token: goblin, path: [[5, 5]], note: "The goblin and the other wolf make for the cleric."}
  - {type: turn.start, token: wolf2, round: 1}
  - {type: token.move, token: wolf2, path: [[5, 6]]}
  - {type: attack.declare, attacker: wolf2, target: cleric}
  - {type: attack.result, outcome: miss}
  - {type: turn.start, token: rogue, round: 1}
  - {type: token.move, token: rogue, path: [[4, 7]], note: "The rogue darts in and out."}
  - {type: attack.declare, attacker: rogue, target: wolf2}
  - {type: attack.result, outcome: miss}
  - {type: token.move, token: rogue, path: [[1, 7]]}
  - {type: turn.start, token: goblin, round: 2}
  - {type: token.move, token: goblin, path: [[8, 5]], note: "The goblin thinks better of it."}
  - {type: prompt.answer, option: spell}
