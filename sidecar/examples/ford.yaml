title: Ambush at the ford
about: >
  A goblin shoots from hiding, a crocodile drags the wizard into the river, and an Advance sets her free. A bugbear
  waits in the fog.
hint: >
  Have the goblin shoot, then bite the wizard with the crocodile, decline its Advance, and walk it into the river.
credit: >
  This work includes material taken from the System Reference Document 5.1 (SRD 5.1) by Wizards of the Coast LLC,
  available at https://dnd.wizards.com/resources/systems-reference-document. The SRD 5.1 is licensed under the
  Creative Commons Attribution 4.0 International License, available at
  https://creativecommons.org/licenses/by/4.0/legalcode.
rules: {preset: tactical, timeout: 0}
side_orders:
  party: {advance: notable, slip: notable, halt: notable}
  foes: {advance: notable, slip: notable, halt: always, opportunity: notable, escape: always}
grid: {kind: square, width: 14, height: 9}
walls:
  - {from: [11, 7], to: [11, 9], curtain: true}
  - {from: [3, 6], to: [3, 8], low: true}
terrain:
  - kind: difficult
    cells: [[6, 0], [7, 0], [8, 0], [6, 1], [7, 1], [8, 1], [6, 2], [7, 2], [8, 2],
            [6, 7], [7, 7], [8, 7], [6, 8], [7, 8], [8, 8]]
  - kind: obscured
    cells: [[9, 0], [10, 0], [11, 0], [12, 0], [9, 1], [10, 1], [11, 1], [12, 1],
            [9, 2], [10, 2], [11, 2], [12, 2], [10, 3], [11, 3]]
  - {kind: hazard, secret: true, cells: [[11, 4], [11, 5]]}
tokens:
  - {id: fighter, name: Fighter, side: party, at: [4, 3], initiative: 12, str_mod: 3, dex_mod: 1, traits: [shield],
     features: [protection],
     sheet: {ac: 18, hp: 28, to_hit: 5, damage: 1d8+3, str_save: 5, dex_save: 1, skills: {athletics: 5}}}
  - {id: wizard, name: Wizard, side: party, at: [4, 5], initiative: 14, dex_mod: 2, conditions: [surprised],
     sheet: {ac: 12, hp: 17, to_hit: 2, damage: 1d6, str_save: -1, dex_save: 2,
             attacks: [{name: Shocking Grasp, to_hit: 5, damage: 1d8, tags: [no-reactions]}]}}
  - {id: rogue, name: Rogue, side: party, at: [2, 6], initiative: 9, dex_mod: 3,
     sheet: {ac: 14, hp: 21, to_hit: 5, damage: 1d8+3, str_save: 0, dex_save: 5, skills: {acrobatics: 5},
             attacks: [{name: Shortbow, to_hit: 5, damage: 1d6+3, ranged: true}]}}
  - {id: goblin, name: Goblin, side: foes, at: [10, 6], size: small, initiative: 19, cr: 0.25, str_mod: -1, dex_mod: 2,
     traits: [shield], conditions: [hiding],
     sheet: {ac: 15, hp: 7, to_hit: 4, damage: 1d6+2, str_save: -1, dex_save: 2,
             attacks: [{name: Shortbow, to_hit: 4, damage: 1d6+2, ranged: true}]}}
  - {id: crocodile, name: Crocodile, side: foes, at: [6, 5], size: large, speed: 20, initiative: 16, cr: 0.5,
     str_mod: 2, conditions: [hiding],
     sheet: {ac: 12, hp: 19, to_hit: 4, damage: 1d10+2, str_save: 2, dex_save: 0, tags: [restrain], escape_dc: 12}}
  - {id: bugbear, name: Bugbear, side: foes, at: [10, 2], initiative: 6, cr: 1, str_mod: 2, dex_mod: 2,
     traits: [shield], hidden: true,
     sheet: {ac: 16, hp: 27, to_hit: 4, damage: 2d8+2, str_save: 2, dex_save: 2}}
setup:
  - {type: turn.start, token: goblin, round: 1}
steps:
  - {type: attack.declare, attacker: goblin, target: rogue, kind: ranged, note: "An arrow comes out of the reeds."}
  - {type: attack.result, outcome: miss}
  - {type: token.move, token: goblin, path: [[10, 7], [11, 8]], note: "The goblin ducks behind the willows."}
  - {type: turn.start, token: crocodile, round: 1}
  - {type: token.move, token: crocodile, path: [[5, 5]], note: "A log in the river turns out to have teeth."}
  - {type: attack.declare, attacker: crocodile, target: wizard, tags: [restrain]}
  - {type: attack.result, outcome: hit, damage: 7}
  - {type: token.move, token: crocodile, path: [[6, 5]], note: "It backs into the water with her."}
  - {type: turn.start, token: wizard, round: 1}
  - {type: turn.start, token: fighter, round: 1}
  - {type: token.move, token: fighter, path: [[5, 4]], note: "The fighter goes to the rescue."}
  - {type: attack.declare, attacker: fighter, target: crocodile}
  - {type: attack.result, outcome: hit, damage: 9}
  - {type: prompt.answer, target_to: [7, 6], attacker_to: [6, 5]}
  - {type: prompt.answer, option: str, total: 8}
