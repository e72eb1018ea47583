title: Mer and Gerkin split an orc's attention
about: >
  Two allies engage one Medium foe from opposite sides, and each gets +1.
hint: >
  Mer already has the orc's attention. Have Gerkin attack it, and read why he gets +1.
credit: >
  After an example in Melee Engagement, by ViolTheBard. Monster figures are from the System Reference Document 5.1
  by Wizards of the Coast LLC (https://dnd.wizards.com/resources/systems-reference-document), licensed under CC BY
  4.0 (https://creativecommons.org/licenses/by/4.0/legalcode).
rules: {preset: engagement, timeout: 0}
grid: {kind: square, width: 12, height: 8}
tokens:
  - {id: mer, name: Mer, side: party, at: [4, 3],
     sheet: {ac: 18, to_hit: 5, damage: 1d8+3, str_save: 5, dex_save: 1}}
  - {id: orc, name: Orc, side: foes, at: [5, 3],
     sheet: {ac: 13, to_hit: 5, damage: 1d12+3, str_save: 3, dex_save: 1}}
  - {id: gerkin, name: Gerkin, side: party, at: [6, 3],
     sheet: {ac: 14, to_hit: 6, damage: 1d12+4, str_save: 6, dex_save: 2}}
setup:
  - {type: turn.start, token: mer, round: 1}
  - {type: attack.declare, attacker: mer, target: orc}
  - {type: attack.result, outcome: miss}
  - {type: turn.start, token: gerkin, round: 1}
steps:
  - {type: attack.declare, attacker: gerkin, target: orc}
  - {type: attack.result, outcome: hit, damage: 9}
  - {type: turn.start, token: mer, round: 2}
  - {type: attack.declare, attacker: mer, target: orc,
     note: "Now Mer has the bonus too."}
  - {type: attack.result, outcome: hit, damage: 7}
