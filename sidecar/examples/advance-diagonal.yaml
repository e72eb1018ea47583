title: A diagonal Advance
about: >
  On a diagonal, the rear is the far corner and the two squares beside it.
hint: >
  Attack the orc, press Hit, and pick a square.
credit: >
  After Dynamic Combat Movement, by Larry2233, which builds on BakaEngel's. Monster figures are from the System
  Reference Document 5.1 by Wizards of the Coast LLC (https://dnd.wizards.com/resources/systems-reference-document),
  licensed under CC BY 4.0 (https://creativecommons.org/licenses/by/4.0/legalcode).
rules: {advance: {}, timeout: 0}
grid: {kind: square, width: 12, height: 8}
tokens:
  - {id: mer, name: Mer, side: party, at: [4, 2],
     sheet: {ac: 18, to_hit: 5, damage: 1d8+3, str_save: 5, dex_save: 1}}
  - {id: orc, name: Orc, side: foes, at: [5, 3],
     sheet: {ac: 13, to_hit: 5, damage: 1d12+3, str_save: 3, dex_save: 1}}
setup:
  - {type: turn.start, token: mer, round: 1}
steps:
  - {type: attack.declare, attacker: mer, target: orc}
  - {type: attack.result, outcome: hit, damage: 7}
  - {type: prompt.answer, target_to: [6, 4], attacker_to: [5, 3]}
  - {type: prompt.answer, option: decline}
