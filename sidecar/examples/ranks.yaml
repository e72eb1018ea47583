title: Two guards and a wizard
about: >
  With two guards the wizard shoots freely from the back rank, until a swarm pours past them and a guard falls.
hint: >
  Drag the fighter and the cleric onto the wizard to guard her, then drag her to the back rank.
credit: >
  After Ranks, from Introducing Late Night Fighting, by Idiomdrottning. Monster figures are from the System
  Reference Document 5.1 by Wizards of the Coast LLC (https://dnd.wizards.com/resources/systems-reference-document),
  licensed under CC BY 4.0 (https://creativecommons.org/licenses/by/4.0/legalcode).
rules: {preset: theatre, timeout: 0}
tokens:
  - {id: wizard, name: Wizard, side: party,
     sheet: {ac: 12, to_hit: 5, damage: 1d10, str_save: -1, dex_save: 2}}
  - {id: fighter, name: Fighter, side: party,
     sheet: {ac: 17, to_hit: 5, damage: 1d8+3, str_save: 5, dex_save: 1}}
  - {id: cleric, name: Cleric, side: party,
     sheet: {ac: 18, to_hit: 4, damage: 1d6+2, str_save: 2, dex_save: 0}}
  - {id: orc, name: Orc, side: foes,
     sheet: {ac: 13, to_hit: 5, damage: 1d12+3, str_save: 3, dex_save: 1}}
  - {id: goblin, name: Goblin, side: foes, size: small, traits: [shield],
     sheet: {ac: 15, to_hit: 4, damage: 1d6+2, str_save: -1, dex_save: 2}}
  - {id: rats, name: Swarm of rats, side: foes, reach: 0, traits: [swarm],
     immune: [charmed, frightened, grappled, paralyzed, petrified, prone, restrained, stunned],
     sheet: {ac: 10, to_hit: 2, damage: 2d6, str_save: -1, dex_save: 0}}
setup:
  - {type: turn.start, token: wizard, round: 1}
steps:
  - {type: attack.preview, attacker: wizard, target: orc, kind: ranged}
  - {type: token.act, token: fighter, action: guard, target: wizard}
  - {type: token.act, token: cleric, action: guard, target: wizard}
  - {type: token.act, token: wizard, action: rank, rank: back}
  - {type: attack.declare, attacker: wizard, target: orc, kind: ranged}
  - {type: attack.result, outcome: hit, damage: 6}
  - {type: turn.start, token: fighter, round: 1}
  - {type: attack.declare, attacker: fighter, target: goblin}
  - {type: attack.result, outcome: miss}
  - {type: turn.start, token: rats, round: 1}
  - {type: attack.declare, attacker: rats, target: wizard}
  - {type: attack.result, outcome: miss}
  - {type: turn.start, token: fighter, round: 2}
  - {type: attack.declare, attacker: fighter, target: orc}
  - {type: prompt.answer, option: take}
  - {type: attack.result, outcome: miss}
  - {type: attack.result, outcome: hit, damage: 7}
  - {type: turn.start, token: orc, round: 2}
  - {type: attack.declare, attacker: orc, target: cleric}
  - {type: prompt.answer, option: decline}
  - {type: attack.result, outcome: hit, damage: 15, down: unconscious}
