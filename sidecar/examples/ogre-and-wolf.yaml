title: An ogre counts twice, but not alone
about: >
  A Large creature counts as two, once it has an ally to share the foe with.
hint: >
  The ogre got nothing by itself. Have the wolf attack Gerkin.
credit: >
  After an example in Melee Engagement, by ViolTheBard. Monster figures are from the System Reference Document 5.1
  by Wizards of the Coast LLC (https://dnd.wizards.com/resources/systems-reference-document), licensed under CC BY
  4.0 (https://creativecommons.org/licenses/by/4.0/legalcode).
rules: {preset: engagement, timeout: 0}
grid: {kind: square, width: 12, height: 8}
tokens:
  - {id: gerkin, name: Gerkin, side: party, at: [5, 3],
     sheet: {ac: 14, to_hit: 6, damage: 1d12+4, str_save: 6, dex_save: 2}}
  - {id: ogre, name: Ogre, side: foes, at: [3, 3], size: large, speed: 40,
     sheet: {ac: 11, to_hit: 6, damage: 2d8+4, str_save: 4, dex_save: -1}}
  - {id: wolf, name: Wolf, side: foes, at: [6, 3], speed: 40, features: [pack-tactics],
     sheet: {ac: 13, to_hit: 4, damage: 2d4+2, str_save: 1, dex_save: 2}}
setup:
  - {type: turn.start, token: ogre, round: 1}
  - {type: attack.declare, attacker: ogre, target: gerkin}
  - {type: attack.result, outcome: miss}
  - {type: turn.start, token: wolf, round: 1}
steps:
  - {type: attack.declare, attacker: wolf, target: gerkin}
  - {type: attack.result, outcome: hit, damage: 7}
  - {type: turn.start, token: ogre, round: 2}
  - {type: attack.declare, attacker: ogre, target: gerkin}
  - {type: attack.result, outcome: hit, damage: 13}
