title: The otyugh keeps its hold on Mer
about: >
  Mer backs out of his own reach and so ends his engagement, but the otyugh's tentacles keep it engaged with him.
hint: >
  Drag Mer one square to the left: his arrow goes, and the otyugh's stays. Then attack Mer with the goblin.
credit: >
  After an example in Melee Engagement, by ViolTheBard. Monster figures are from the System Reference Document 5.1
  by Wizards of the Coast LLC (https://dnd.wizards.com/resources/systems-reference-document), licensed under CC BY
  4.0 (https://creativecommons.org/licenses/by/4.0/legalcode).
rules: {preset: engagement, timeout: 0}
grid: {kind: square, width: 12, height: 8}
tokens:
  - {id: otyugh, name: Otyugh, side: foes, at: [6, 3], size: large, reach: 10, reaches: [5],
     sheet: {ac: 14, to_hit: 6, damage: 1d8+3, str_save: 3, dex_save: 0}}
  - {id: mer, name: Mer, side: party, at: [5, 3],
     sheet: {ac: 18, to_hit: 5, damage: 1d8+3, str_save: 5, dex_save: 1}}
  - {id: gerkin, name: Gerkin, side: party, at: [6, 2],
     sheet: {ac: 14, to_hit: 6, damage: 1d12+4, str_save: 6, dex_save: 2}}
  - {id: mella, name: Mella, side: party, at: [6, 5],
     sheet: {ac: 14, to_hit: 5, damage: 1d8+3, str_save: 0, dex_save: 5}}
  - {id: goblin, name: Goblin, side: foes, at: [3, 3], size: small, traits: [shield],
     sheet: {ac: 15, to_hit: 4, damage: 1d6+2, str_save: -1, dex_save: 2}}
setup:
  - {type: turn.start, token: mer, round: 1}
  - {type: attack.declare, attacker: mer, target: otyugh}
  - {type: attack.result, outcome: miss}
  - {type: turn.start, token: gerkin, round: 1}
  - {type: attack.declare, attacker: gerkin, target: otyugh}
  - {type: attack.result, outcome: miss}
  - {type: turn.start, token: mella, round: 1}
  - {type: attack.declare, attacker: mella, target: otyugh}
  - {type: attack.result, outcome: hit, damage: 6}
  - {type: turn.start, token: mer, round: 2}
steps:
  - {type: token.move, token: mer, path: [[4, 3]]}
  - {type: attack.preview, attacker: gerkin, target: otyugh,
     note: "Two are not enough against a Large foe."}
  - {type: turn.start, token: goblin, round: 2}
  - {type: attack.declare, attacker: goblin, target: mer}
  - {type: attack.result, outcome: hit, damage: 5}
