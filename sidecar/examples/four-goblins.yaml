title: Four goblins and Combat Reflexes
about: >
  With Dexterity 15 the house feat gives two attacks of opportunity a round, and neither provokes.
hint: >
  Drag each goblin away from the fighter in turn. Only two of them can be attacked.
credit: >
  After an example in Attacks of Opportunity, a blog post of 16 February 2011. Monster figures are from the System
  Reference Document 5.1 by Wizards of the Coast LLC (https://dnd.wizards.com/resources/systems-reference-document),
  licensed under CC BY 4.0 (https://creativecommons.org/licenses/by/4.0/legalcode).
rules: {preset: third-edition, timeout: 0}
grid: {kind: square, width: 12, height: 8}
tokens:
  - {id: fighter, name: Fighter, side: party, at: [5, 3], dex_mod: 2, traits: [combat_reflexes],
     sheet: {ac: 17, to_hit: 5, damage: 1d8+3, str_save: 5, dex_save: 1}}
  - {id: goblin1, name: Goblin 1, side: foes, at: [4, 3], size: small,
     sheet: {ac: 15, to_hit: 4, damage: 1d6+2, str_save: -1, dex_save: 2}}
  - {id: goblin2, name: Goblin 2, side: foes, at: [6, 3], size: small,
     sheet: {ac: 15, to_hit: 4, damage: 1d6+2, str_save: -1, dex_save: 2}}
  - {id: goblin3, name: Goblin 3, side: foes, at: [5, 2], size: small,
     sheet: {ac: 15, to_hit: 4, damage: 1d6+2, str_save: -1, dex_save: 2}}
  - {id: goblin4, name: Goblin 4, side: foes, at: [5, 4], size: small,
     sheet: {ac: 15, to_hit: 4, damage: 1d6+2, str_save: -1, dex_save: 2}}
setup:
  - {type: turn.start, token: goblin1, round: 1, with: [goblin2, goblin3, goblin4]}
steps:
  - {type: token.move, token: goblin1, path: [[1, 3]]}
  - {type: prompt.answer, option: take}
  - {type: attack.result, outcome: hit, damage: 4}
  - {type: token.move, token: goblin2, path: [[9, 3]]}
  - {type: prompt.answer, option: take}
  - {type: attack.result, outcome: miss}
  - {type: token.move, token: goblin3, path: [[5, 0]],
     note: "The fighter has no attack left."}
  - {type: token.move, token: goblin4, path: [[5, 7]]}
