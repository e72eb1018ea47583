title: Three rounds on the cliff top
about: >
  A knight and two guards hold a cliff top against an ogre, an orc, a wolf and a goblin, under the tactical preset.
hint: >
  Play it out: drag to move, attack, and press Next turn.
credit: >
  This work includes material taken from the System Reference Document 5.1 (SRD 5.1) by Wizards of the Coast LLC,
  available at https://dnd.wizards.com/resources/systems-reference-document. The SRD 5.1 is licensed under the
  Creative Commons Attribution 4.0 International License, available at
  https://creativecommons.org/licenses/by/4.0/legalcode.
rules: {preset: tactical, timeout: 0}
grid: {kind: square, width: 12, height: 8}
terrain:
  - {kind: difficult, cells: [[4, 6], [5, 6], [5, 7]]}
  - {kind: drop, cells: [[0, 0], [0, 1], [0, 2], [0, 5], [0, 6], [0, 7], [1, 0], [1, 1], [1, 6], [1, 7]]}
tokens:
  - {id: wolf, name: Wolf, side: foes, at: [8, 1], speed: 40, initiative: 18, cr: 0.25, dex_mod: 2,
     features: [pack-tactics],
     sheet: {ac: 13, hp: 11, to_hit: 4, damage: 2d4+2, str_save: 1, dex_save: 2}}
  - {id: knight, name: Knight, side: party, at: [3, 3], initiative: 15, cr: 3,
     sheet: {ac: 18, hp: 52, strikes: 2, to_hit: 5, damage: 2d6+3, str_save: 3, dex_save: 0}}
  - {id: ogre, name: Ogre, side: foes, at: [8, 3], size: large, speed: 40, initiative: 12, cr: 2, dex_mod: -1,
     sheet: {ac: 11, hp: 59, to_hit: 6, damage: 2d8+4, str_save: 4, dex_save: -1}}
  - {id: guard, name: Guard, side: party, at: [3, 5], initiative: 10, cr: 0.125, dex_mod: 1, traits: [shield],
     sheet: {ac: 16, hp: 11, to_hit: 3, damage: 1d6+1, str_save: 1, dex_save: 1}}
  - {id: orc, name: Orc, side: foes, at: [9, 5], initiative: 8, cr: 0.5, dex_mod: 1,
     sheet: {ac: 13, hp: 15, to_hit: 5, damage: 1d12+3, str_save: 3, dex_save: 1}}
  - {id: sentry, name: Sentry, side: party, at: [2, 2], initiative: 6, cr: 0.125, dex_mod: 1, traits: [shield],
     sheet: {ac: 16, hp: 11, to_hit: 3, damage: 1d6+1, str_save: 1, dex_save: 1}}
  - {id: goblin, name: Goblin, side: foes, at: [11, 2], size: small, initiative: 4, cr: 0.25, dex_mod: 2, traits: [shield],
     sheet: {ac: 15, hp: 7, to_hit: 4, damage: 1d6+2, str_save: -1, dex_save: 2}}
setup:
  - {type: turn.start, token: wolf, round: 1}
steps:
  - {type: token.move, token: wolf, path: [[4, 1], [3, 2]]}
  - {type: attack.declare, attacker: wolf, target: knight}
  - {type: attack.result, outcome: miss}
  - {type: prompt.answer, option: decline}
  - {type: turn.start, token: knight, round: 1}
  - {type: attack.declare, attacker: knight, target: wolf}
  - {type: attack.result, outcome: hit, damage: 5}
  - {type: prompt.answer, option: decline}
  - {type: attack.declare, attacker: knight, target: wolf}
  - {type: attack.result, outcome: miss}
  - {type: prompt.answer, target_to: [2, 3]}
  - {type: turn.start, token: ogre, round: 1}
  - {type: token.move, token: ogre, path: [[4, 1]]}
  - {type: attack.declare, attacker: ogre, target: knight}
  - {type: attack.result, outcome: hit, damage: 13}
  - {type: prompt.answer, option: decline}
  - {type: turn.start, token: guard, round: 1}
  - {type: token.move, token: guard, path: [[2, 4]]}
  - {type: attack.declare, attacker: guard, target: wolf}
  - {type: attack.result, outcome: hit, damage: 3}
  - {type: prompt.answer, option: decline}
  - {type: turn.start, token: orc, round: 1}
  - {type: token.move, token: orc, path: [[3, 5]]}
  - {type: attack.declare, attacker: orc, target: guard}
  - {type: attack.result, outcome: hit, damage: 9}
  - {type: prompt.answer, option: suggested}
  - {type: prompt.answer, option: str, total: 14}
  - {type: turn.start, token: sentry, round: 1}
  - {type: attack.declare, attacker: sentry, target: wolf}
  - {type: attack.result, outcome: hit, damage: 4, down: dead}
  - {type: prompt.answer, option: decline}
  - {type: turn.start, token: goblin, round: 1}
  - {type: attack.declare, attacker: goblin, target: sentry, kind: ranged}
  - {type: attack.result, outcome: miss}
  - {type: turn.start, token: knight, round: 2}
  - {type: attack.declare, attacker: knight, target: ogre}
  - {type: attack.result, outcome: hit, damage: 11}
  - {type: prompt.answer, option: decline}
  - {type: attack.declare, attacker: knight, target: ogre}
  - {type: attack.result, outcome: hit, damage: 9}
  - {type: prompt.answer, option: decline}
  - {type: turn.start, token: ogre, round: 2}
  - {type: attack.declare, attacker: ogre, target: knight}
  - {type: attack.result, outcome: miss}
  - {type: prompt.answer, option: decline}
  - {type: turn.start, token: guard, round: 2}
  - {type: token.act, token: guard, action: dodge}
  - {type: turn.start, token: orc, round: 2}
  - {type: attack.declare, attacker: orc, target: guard}
  - {type: attack.result, outcome: miss}
  - {type: prompt.answer, option: decline}
  - {type: turn.start, token: sentry, round: 2}
  - {type: token.move, token: sentry, path: [[3, 1], [4, 0], [5, 0], [6, 1]]}
  - {type: attack.declare, attacker: sentry, target: ogre}
  - {type: attack.result, outcome: hit, damage: 5}
  - {type: prompt.answer, option: decline}
  - {type: turn.start, token: goblin, round: 2}
  - {type: token.move, token: goblin, path: [[7, 1]]}
  - {type: attack.declare, attacker: goblin, target: sentry}
  - {type: attack.result, outcome: miss}
  - {type: prompt.answer, option: decline}
  - {type: turn.start, token: knight, round: 3}
  - {type: attack.declare, attacker: knight, target: ogre}
  - {type: attack.result, outcome: hit, damage: 12}
  - {type: prompt.answer, option: decline}
  - {type: attack.declare, attacker: knight, target: ogre}
  - {type: attack.result, outcome: hit, damage: 10}
  - {type: prompt.answer, option: decline}
  - {type: turn.start, token: ogre, round: 3,
     note: "Badly hurt, the ogre makes for the hills."}
  - {type: token.move, token: ogre, path: [[5, 2], [9, 4]]}
  - {type: prompt.answer, option: take}
  - {type: attack.result, outcome: miss}
  - {type: prompt.answer, option: decline}
  - {type: prompt.answer, option: take}
  - {type: attack.result, outcome: hit, damage: 7}
  - {type: prompt.answer, option: take}
  - {type: attack.result, outcome: miss}
  - {type: prompt.answer, option: decline}
  - {type: prompt.answer, option: decline}
  - {type: turn.start, token: guard, round: 3}
  - {type: attack.declare, attacker: guard, target: orc}
  - {type: attack.result, outcome: hit, damage: 6}
  - {type: prompt.answer, target_to: [4, 6], attacker_to: [3, 5]}
  - {type: prompt.answer, option: str, total: 5}
