title: The paladin pays for his swing
about: >
  An orc charges past a paladin who is busy with a hobgoblin. The paladin's attack of opportunity provokes the
  hobgoblin, who flanks with the orc.
hint: >
  Drag the orc along its row until it is next to the rogue, and take each attack that is offered.
credit: >
  After an example in Attacks of Opportunity, a blog post of 16 February 2011.
rules: {preset: third-edition, timeout: 0}
grid: {kind: square, width: 12, height: 8}
tokens:
  - {id: paladin, name: Paladin, side: party, at: [4, 3], initiative: 10,
     sheet: {ac: 18, to_hit: 4, damage: 1d8+3, str_save: 3, dex_save: 0}}
  - {id: rogue, name: Rogue, side: party, at: [8, 4], initiative: 19, traits: [no_melee],
     sheet: {ac: 14, to_hit: 3, damage: 1d10, str_save: 0, dex_save: 5}}
  - {id: hobgoblin, name: Hobgoblin, side: foes, at: [5, 2], initiative: 12,
     sheet: {ac: 15, to_hit: 2, damage: 1d8+1, str_save: 1, dex_save: 1}}
  - {id: orc, name: Orc, side: foes, at: [1, 4], initiative: 8,
     sheet: {ac: 13, to_hit: 5, damage: 1d12+3, str_save: 3, dex_save: 1}}
setup:
  - {type: turn.start, token: rogue, round: 1}
  - {type: turn.start, token: hobgoblin, round: 1}
  - {type: turn.start, token: paladin, round: 1}
  - {type: turn.start, token: orc, round: 1}
steps:
  - {type: token.move, token: orc, path: [[7, 4]],
     note: "The orc charges the rogue."}
  - {type: prompt.answer, option: take}
  - {type: attack.result, outcome: hit, damage: 5}
  - {type: prompt.answer, option: take}
  - {type: attack.result, outcome: hit, damage: 4}
  - {type: attack.declare, attacker: orc, target: rogue}
  - {type: attack.result, outcome: hit, damage: 10}
