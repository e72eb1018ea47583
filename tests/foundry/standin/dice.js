// Dice that come up as a test says: it puts the faces in `faces`, and a die with none left rolls half its sides.

export const faces = [];

export class Roll {
  constructor(formula, _data, options = {}) {
    Object.assign(this, { formula, options });
  }
  async evaluate() {
    this.terms = this.formula.split("+").map((text) => {
      const term = /^\s*(?:(\d+)d(\d+)(kh|kl)?|(-?\d+))(?:\[[^[\]]+\])?\s*$/.exec(text);
      if (!term) throw new Error(`Cannot parse "${text}" in ${this.formula}`);
      const [, count, sides, keep, number] = term;
      if (number) return { total: Number(number) };
      const rolled = Array.from({ length: count }, () => faces.shift() ?? sides / 2);
      const total = keep ? Math[keep === "kh" ? "max" : "min"](...rolled) : rolled.reduce((a, b) => a + b);
      return { total, results: rolled.map((result) => ({ result })) };
    });
    this.total = this.terms.reduce((sum, { total }) => sum + total, 0);
    return this;
  }
  render() {
    return `<div class="dice-formula">${this.formula}</div><h4 class="dice-total">${this.total}</h4>`;
  }
  toMessage(data) {
    return ChatMessage.create({ content: this.render(), formula: this.formula, ...data });
  }
}
