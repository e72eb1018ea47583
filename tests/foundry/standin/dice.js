// Dice that come up as a test says: it puts the faces in `faces`, and a die with none left rolls half its sides.

export const faces = [];

function parse(text) {
  const term = /^\s*(?:(\d+)d(\d+)(kh|kl|adv|dis)?|(-?\d+))(?:\[[^[\]]+\])?\s*$/.exec(text);
  if (!term) throw new Error(`Cannot parse the term "${text}"`);
  const [, number, sides, keep, constant] = term;
  return constant ? { total: Number(constant) } : { number: Number(number), sides, modifiers: keep ? [keep] : [] };
}

export class Roll {
  constructor(formula, data = {}, options = {}) {
    Object.assign(this, { formula, data, options, terms: formula.split("+").map(parse) });
  }
  resetFormula() {
    const [{ number, sides, modifiers }] = this.terms;
    this.formula = this.formula.replace(/^\w+/, `${number}d${sides}${modifiers.join("")}`);
  }
  async evaluate() {
    for (const die of this.terms.filter(({ sides }) => sides)) {
      const rolled = Array.from({ length: die.number }, () => faces.shift() ?? die.sides / 2);
      const [keep] = die.modifiers;
      const kept = keep && rolled.indexOf(Math[["kh", "adv"].includes(keep) ? "max" : "min"](...rolled));
      die.results = rolled.map((result, index) => ({ result, active: !keep || index === kept }));
      die.total = die.results.reduce((sum, { result, active }) => sum + (active ? result : 0), 0);
    }
    this.total = this.terms.reduce((sum, { total }) => sum + total, 0);
    return this;
  }
  render() {
    return `<div class="dice-formula">${this.formula}</div><h4 class="dice-total">${this.total}</h4>`;
  }
  get d20() {
    return this.terms[0];
  }
  get isCritical() {
    return this.terms[0].sides === "20" && this.terms[0].total === 20;
  }
  get isFumble() {
    return this.terms[0].sides === "20" && this.terms[0].total === 1;
  }
  get hasAdvantage() {
    return this.terms[0].modifiers?.includes("adv");
  }
  toJSON() {
    const { formula, options, terms, total } = this;
    return { formula, options, terms, total };
  }
  static fromData(data) {
    return Object.assign(new Roll(data.formula), structuredClone(data));
  }
  toMessage(data, { rollMode } = {}) {
    const message = { content: this.render(), formula: this.formula, rolls: [this], ...data };
    return ChatMessage.create(ChatMessage.applyRollMode(message, rollMode));
  }
}
