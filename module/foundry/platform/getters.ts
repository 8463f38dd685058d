/** Asks `fallback` where Foundry's own getter finds nothing. */
export function extendGetter<Self>(prototype: object, name: string, fallback: (self: Self) => unknown): void {
  let holder = prototype;
  while (!Object.hasOwn(holder, name)) holder = Object.getPrototypeOf(holder) as object;
  const original = Object.defineProperty({}, name, Object.getOwnPropertyDescriptor(holder, name)!);
  Object.defineProperty(prototype, name, {
    configurable: true,
    get(this: Self): unknown {
      const own: unknown = Reflect.get(original, name, this);
      return own || fallback(this) || own;
    },
  });
}
