import { samePoint } from "../../../geometry/basics/point.ts";
import type { Light } from "../../../schemas/wire/messages.ts";
import { quantities } from "../../../schemas/limits/quantities.ts";

/** One sense's events for one connection: in a slot, no more than one at an aperture, and no more than the limit. */
export class LeakFeed<Leak extends Light> {
  private stated: Leak[] = [];

  constructor(private readonly endOf: (leak: Leak) => Leak) {}

  clear(): void {
    this.stated = [];
  }

  /** A change to the steady ones that finds no room waits for a later slot. */
  eventsOf(passing: readonly Leak[], steady: readonly Leak[]): Leak[] {
    const isAt =
      (leaks: readonly Leak[]) =>
      (leak: Leak): boolean =>
        leaks.some(({ at }) => samePoint(at, leak.at));
    const isStated = (leak: Leak): boolean => this.stated.some((each) => JSON.stringify(each) === JSON.stringify(leak));
    const changes = [
      ...this.stated.filter((leak) => !isAt(steady)(leak)).map(this.endOf),
      ...steady.filter((leak) => !isStated(leak)),
    ]
      .filter((leak) => !isAt(passing)(leak))
      .slice(0, quantities.leakAperturesMax.value - passing.length);
    this.stated = [...this.stated.filter((leak) => !isAt(changes)(leak)), ...changes.filter(({ level }) => level > 0)];
    return [...passing, ...changes];
  }
}
