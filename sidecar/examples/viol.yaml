title: Viol chooses whom to face
about: >
  Surrounded by three bandits, Viol ends his turn engaged with the half-orc, which gives Six +1 against it.
hint: >
  Viol is engaged with the human. Attack the half-orc or pick it as his focus, then attack it with Six.
credit: >
  After an example in Melee Engagement, by ViolTheBard. Monster figures are from the System Reference Document 5.1
  by Wizards of the Coast LLC (https://dnd.wizards.com/resources/systems-reference-document), licensed under CC BY
  4.0 (https://creativecommons.org/licenses/by/4.0/legalcode).
rules: {preset: engagement, timeout: 0}
grid: {kind: square, width: 12, height: 8}
tokens:
  - {id: viol, name: Viol, side: party, at: [5, 3],
     sheet: {ac: 15, to_hit: 5, damage: 1d8+3, str_save: 0, dex_save: 5}}
  - {id: human, name: Human, side: foes, at: [4, 3],
     sheet: {ac: 12, to_hit: 3, damage: 1d6+1, str_save: 0, dex_save: 1}}
  - {id: half-orc, name: Half-orc, side: foes, at: [6, 3],
     sheet: {ac: 12, to_hit: 3, damage: 1d6+1, str_save: 0, dex_save: 1}}
  - {id: gnome, name: Gnome, side: foes, at: [5, 4], size: small,
     sheet: {ac: 12, to_hit: 3, damage: 1d6+1, str_save: 0, dex_save: 1}}
  - {id: six, name: Six, side: party, at: [7, 3],
     sheet: {ac: 15, to_hit: 5, damage: 1d6+3, str_save: 3, dex_save: 5}}
setup:
  - {type: turn.start, token: viol, round: 1}
  - {type: attack.declare, attacker: viol, target: human}
  - {type: attack.result, outcome: hit, damage: 6}
  - {type: attack.declare, attacker: viol, target: human}
  - {type: attack.result, outcome: hit, damage: 4}
steps:
  - {type: attack.declare, attacker: viol, target: half-orc}
  - {type: attack.result, outcome: miss}
  - {type: token.act, token: viol, action: focus, target: half-orc}
  - {type: turn.start, token: six, round: 1}
  - {type: attack.declare, attacker: six, target: half-orc}
  - {type: attack.result, outcome: hit, damage: 7}
