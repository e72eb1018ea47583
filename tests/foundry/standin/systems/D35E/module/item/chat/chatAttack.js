// One roll of a D35E attack, at the path from which modules import it.

export class ChatAttack {
  attack = { total: 0 };
  damage = { total: 0 };
  lines = [];

  constructor(item) {
    this.item = item;
  }

  async addAttack({ bonus = 0, extraParts = [], critical = false } = {}) {
    const roll = await new Roll(["1d20", bonus, ...extraParts.map(({ value }) => value)].join(" + ")).evaluate();
    this.lines.push(`${roll.formula} (${extraParts.map(({ source }) => source)})`);
    if (critical) return Object.assign(this, { critConfirm: roll, hasCritConfirm: true });
    Object.assign(this, { attack: roll, natural20: roll.terms[0].total === 20, fumble: roll.terms[0].total === 1 });
    if (this.natural20) await this.addAttack({ bonus, extraParts, critical: true });
  }

  async addDamage() {
    this.damage = await new Roll(this.item.system.damage).evaluate();
  }
}
