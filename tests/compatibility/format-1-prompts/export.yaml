exact: true
rules: {preset: tactical, timeout: 0}
tokens:
  - {id: ada, name: Ada, side: party, at: [4, 4], owners: [ann]}
  - {id: orc, name: Orc, side: foes, at: [5, 4]}
terrain:
  - {kind: drop, cells: [[6, 3], [6, 4], [6, 5]]}
steps:
  - {type: attack.declare, attacker: ada, target: orc}
  - {type: attack.result, outcome: hit, attack: attack-2-a2260fbb-1}
  - {type: prompt.answer, option: '4', prompt: prompt-3}
  - {type: scene.update, tokens: [{id: orc, speed: 35}]}
  - {type: token.act, token: orc, action: steady}
  - {type: token.act, token: orc, action: steady}
  - {type: gm.override, op: halt, dc: 17}
  - {type: prompt.answer, option: str, total: 3, prompt: prompt-4}
  - {type: attack.declare, attacker: ada, target: orc}
  - {type: attack.result, outcome: hit, down: dead, attack: attack-10-a2260fbb-1}
