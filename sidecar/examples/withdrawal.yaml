title: Withdraw, or retreat
about: >
  A fighter backs off at half speed and strikes first at the ghoul that follows. A cleric runs, and is easier to
  hit.
hint: >
  Drag the fighter up to four squares away. Then start the first ghoul's turn, and drag it after him.
credit: >
  After Melee for Metalheads, part 1.
rules: {preset: old-school, timeout: 0}
grid: {kind: square, width: 12, height: 8}
tokens:
  - {id: fighter, name: Fighter, side: party, at: [3, 2], speed: 40, initiative: 4, traits: [shield],
     sheet: {ac: 17, to_hit: 5, damage: 1d8+3, str_save: 5, dex_save: 1}}
  - {id: ghoul, name: Ghoul, side: foes, at: [2, 2], initiative: 3,
     sheet: {ac: 12, to_hit: 2, damage: 2d4, str_save: 1, dex_save: 2}}
  - {id: cleric, name: Cleric, side: party, at: [3, 5], initiative: 2, traits: [shield],
     sheet: {ac: 18, to_hit: 4, damage: 1d6+2, str_save: 2, dex_save: 0}}
  - {id: ghoul2, name: Lean ghoul, side: foes, at: [2, 5], initiative: 1,
     sheet: {ac: 12, to_hit: 2, damage: 2d4, str_save: 1, dex_save: 2}}
setup:
  - {type: turn.start, token: fighter, round: 1}
steps:
  - {type: token.move, token: fighter, path: [[7, 2]]}
  - {type: turn.start, token: ghoul, round: 1}
  - {type: token.move, token: ghoul, path: [[6, 2]]}
  - {type: prompt.answer, option: take}
  - {type: attack.result, outcome: hit, damage: 8, down: dead}
  - {type: turn.start, token: cleric, round: 1}
  - {type: token.move, token: cleric, path: [[9, 5]]}
  - {type: turn.start, token: ghoul2, round: 1}
  - {type: token.move, token: ghoul2, path: [[8, 5]]}
  - {type: attack.declare, attacker: ghoul2, target: cleric}
  - {type: attack.result, outcome: hit, damage: 4}
