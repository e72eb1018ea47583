title: Over the ledge
about: >
  A hit can drive a foe over a drop. It may save for free, and falls prone if it fails.
hint: >
  Attack the orc and press Hit, then pick a square marked Drop.
credit: >
  After Dynamic Combat Movement, by Larry2233, which builds on BakaEngel's. Monster figures are from the System
  Reference Document 5.1 by Wizards of the Coast LLC (https://dnd.wizards.com/resources/systems-reference-document),
  licensed under CC BY 4.0 (https://creativecommons.org/licenses/by/4.0/legalcode).
rules: {preset: tactical, timeout: 0}
grid: {kind: square, width: 12, height: 8}
terrain:
  - kind: drop
    cells: [[8, 0], [9, 0], [10, 0], [11, 0],
            [8, 1], [9, 1], [10, 1], [11, 1],
            [8, 2], [9, 2], [10, 2], [11, 2],
            [8, 3], [9, 3], [10, 3], [11, 3],
            [8, 4], [9, 4], [10, 4], [11, 4],
            [8, 5], [9, 5], [10, 5], [11, 5],
            [8, 6], [9, 6], [10, 6], [11, 6],
            [8, 7], [9, 7], [10, 7], [11, 7]]
tokens:
  - {id: mer, name: Mer, side: party, at: [6, 3],
     sheet: {ac: 18, to_hit: 5, damage: 1d8+3, str_save: 5, dex_save: 1}}
  - {id: orc, name: Orc, side: foes, at: [7, 3],
     sheet: {ac: 13, to_hit: 5, damage: 1d12+3, str_save: 3, dex_save: 1}}
setup:
  - {type: turn.start, token: mer, round: 1}
steps:
  - {type: attack.declare, attacker: mer, target: orc}
  - {type: attack.result, outcome: hit, damage: 9}
  - {type: prompt.answer, target_to: [8, 3], attacker_to: [7, 3]}
  - {type: prompt.answer, option: str, total: 7}
