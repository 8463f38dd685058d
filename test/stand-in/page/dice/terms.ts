// https://foundryvtt.com/api/v14/modules/foundry.dice.terms.html. No modifier, such as "kh", is known here.
import { plain } from "../../data/changes.ts";

const classNamed = (name) => terms[name] ?? Object.values<any>(CONFIG.Dice.terms).find((each) => each.name === name);

export class RollTerm {
  options;

  constructor({ options = {} }) {
    this.options = options;
  }
  static fromParseNode(node) {
    return new (node.class === "DiceTerm" ? CONFIG.Dice.terms[node.denomination] : terms[node.class])({ ...node });
  }
  static fromData(data) {
    return new (classNamed(data.class))(plain(data));
  }

  get flavor() {
    return this.options.flavor ?? "";
  }
  get formula() {
    return this.expression + (this.flavor && `[${this.flavor}]`);
  }
  toJSON() {
    return { class: this.constructor.name, ...Object.fromEntries(Object.entries(this)) };
  }
}

class NumericTerm extends RollTerm {
  number;

  constructor(data) {
    super(data);
    this.number = Number(data.number);
  }
  get expression() {
    return String(this.number);
  }
  get total() {
    return this.number;
  }
}

/** Foundry nests terms inside brackets and functions. Here those are operators in one flat list. */
class OperatorTerm extends RollTerm {
  operator;

  constructor(data) {
    super(data);
    this.operator = data.operator;
  }
  get expression() {
    return /^[-+*/%]$/.test(this.operator) ? ` ${this.operator} ` : this.operator;
  }
  get total() {
    return this.expression;
  }
}

export class DiceTerm extends RollTerm {
  static DENOMINATION = "d";
  number;
  faces;
  results;
  method;

  constructor(data) {
    super(data);
    const { number = 1, faces = 6, results = [], method } = data;
    Object.assign(this, { number, faces, results, method });
  }
  get denomination() {
    return this.constructor.DENOMINATION;
  }
  get expression() {
    return `${this.number}d${this.denomination === "d" ? this.faces : this.denomination}`;
  }
  get values() {
    return this.results.filter(({ active }) => active).map(({ result }) => result);
  }
  get total() {
    return this.values.reduce((sum, value) => sum + value, 0);
  }

  evaluate({ minimize = false, maximize = false }) {
    const face = () => (minimize ? 1 : maximize ? this.faces : Math.ceil(CONFIG.Dice.randomUniform() * this.faces));
    while (this.results.length < this.number) this.results.push({ result: face(), active: true });
  }
  getTooltipData() {
    const { expression: formula, total, faces, flavor } = this;
    return { formula, total, faces, flavor, rolls: this.values.map((result) => ({ result })) };
  }
}

export class Die extends DiceTerm {}

export const terms = { RollTerm, NumericTerm, OperatorTerm, DiceTerm, Die };
