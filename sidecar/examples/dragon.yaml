title: A Huge dragon takes all four
about: >
  Against a Huge foe the first +1 needs four Medium allies.
hint: >
  Three heroes are engaged and have no bonus. Have Mella attack the dragon.
credit: >
  After an example in Melee Engagement, by ViolTheBard. Monster figures are from the System Reference Document 5.1
  by Wizards of the Coast LLC (https://dnd.wizards.com/resources/systems-reference-document), licensed under CC BY
  4.0 (https://creativecommons.org/licenses/by/4.0/legalcode).
rules: {preset: engagement, timeout: 0}
grid: {kind: square, width: 12, height: 8}
tokens:
  - {id: dragon, name: Black dragon, side: foes, at: [5, 3], size: huge, speed: 40, fly: 80,
     reach: 15, reaches: [5, 10], traits: [blindsight],
     sheet: {ac: 19, to_hit: 11, damage: 2d10+6, str_save: 6, dex_save: 7}}
  - {id: mer, name: Mer, side: party, at: [4, 4],
     sheet: {ac: 18, to_hit: 5, damage: 1d8+3, str_save: 5, dex_save: 1}}
  - {id: gerkin, name: Gerkin, side: party, at: [8, 4],
     sheet: {ac: 14, to_hit: 6, damage: 1d12+4, str_save: 6, dex_save: 2}}
  - {id: six, name: Six, side: party, at: [6, 2],
     sheet: {ac: 15, to_hit: 5, damage: 1d6+3, str_save: 3, dex_save: 5}}
  - {id: mella, name: Mella, side: party, at: [5, 2],
     sheet: {ac: 14, to_hit: 5, damage: 1d8+3, str_save: 0, dex_save: 5}}
setup:
  - {type: turn.start, token: mer, round: 1}
  - {type: attack.declare, attacker: mer, target: dragon}
  - {type: attack.result, outcome: miss}
  - {type: turn.start, token: gerkin, round: 1}
  - {type: attack.declare, attacker: gerkin, target: dragon}
  - {type: attack.result, outcome: miss}
  - {type: turn.start, token: six, round: 1}
  - {type: attack.declare, attacker: six, target: dragon}
  - {type: attack.result, outcome: miss}
  - {type: turn.start, token: mella, round: 1}
steps:
  - {type: attack.declare, attacker: mella, target: dragon}
  - {type: attack.result, outcome: hit, damage: 8}
