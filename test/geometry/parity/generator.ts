// The corpus's inputs. Only 32-bit integer operations make them, so they are the same in every engine.
import { ONE } from "../../../geometry/basics/fixed.ts";
import { times } from "../../support/times.ts";

const [SOLID, LIMITED, NONE] = [{ kind: "solid" }, { kind: "limited" }, { kind: "none" }];
const DOORS = [false, true].flatMap((secret) => ["closed", "open", "locked"].map((state) => ({ secret, state })));

export const STONE = {
  move: SOLID,
  sight: SOLID,
  light: SOLID,
  sound: SOLID,
  stops: "both",
  door: null,
  acoustic: ONE / 64,
  optic: 0,
};

/** Where points may lie: `count` places along each axis, `step` apart. Few places make ties the usual case. */
export const FIELDS = {
  degenerate: { least: 0, count: 7, step: 1 },
  squares: { least: 0, count: 13, step: 800 },
  untidy: { least: 0, count: 9601, step: 1 },
  limitGrid: { least: -(2 ** 23), count: 5, step: 2 ** 22 },
  limit: { least: -(2 ** 23), count: 2 ** 24 + 1, step: 1 },
};

export const sideOfField = ({ count, step }) => (count - 1) * step;

export class Generator {
  /** Each class seeds its own by name, so a change to one leaves the others' digests alone. */
  constructor(name) {
    this.state = name.split("").reduce((state, letter) => (Math.imul(state, 31) + letter.charCodeAt(0)) | 0, 1);
  }

  /** A counter, stirred by multiplying and shifting. */
  below(count) {
    let bits = (this.state = (this.state + 0x9e3779b9) | 0);
    bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) % count;
  }

  oneOf(...choices) {
    return choices[this.below(choices.length)];
  }

  point({ least, count, step }) {
    return { x: least + this.below(count) * step, y: least + this.below(count) * step };
  }

  near({ x, y }, reach) {
    return { x: x + this.below(2 * reach + 1) - reach, y: y + this.below(2 * reach + 1) - reach };
  }

  beam(field) {
    const radius = this.oneOf(null, this.below(sideOfField(field) >> 1));
    const angle = this.oneOf(360, 180, 90, 1 + this.below(360));
    return { origin: this.point(field), radius, rotation: this.oneOf(0, 45, this.below(720) - 360), angle };
  }

  nature(field) {
    const threshold = () => {
      const [kind, length] = [this.oneOf("passes-near", "passes-far"), this.below(sideOfField(field) >> 1)];
      return { kind, threshold: length, ...(length % 2 === 1 && { fades: true }) };
    };
    const restriction = () => this.oneOf(SOLID, SOLID, SOLID, SOLID, LIMITED, NONE, threshold());
    const permeability = () => this.oneOf(0, ONE / 2, ONE / 8, this.below(ONE + 1));
    return {
      move: this.oneOf(SOLID, SOLID, SOLID, NONE),
      sight: restriction(),
      light: restriction(),
      sound: restriction(),
      stops: this.oneOf("both", "both", "both", "left", "right"),
      acoustic: permeability(),
      optic: permeability(),
    };
  }

  /** Rings that cross themselves and each other, each of one nature but for the odd door. */
  walls(field, rings = 2) {
    return times(rings, (ring) => {
      const [nature, corners] = [this.nature(field), times(3 + this.below(3), () => this.point(field))];
      return corners.map((a, index) => {
        const door = this.below(5) === 0 ? this.oneOf(...DOORS) : null;
        return { ...nature, id: `${ring}.${index}`, door, a, b: corners.at(index - 1) };
      });
    })
      .flat()
      .filter(({ a, b }) => a.x !== b.x || a.y !== b.y);
  }
}
