/** Something that happens, which any number of features can subscribe to. They hear of it in that order. */
export class Signal<Values extends unknown[] = []> {
  private readonly listeners: ((...values: Values) => void)[] = [];

  on(listener: (...values: Values) => void): void {
    this.listeners.push(listener);
  }

  readonly emit = (...values: Values): void => {
    for (const listener of this.listeners) listener(...values);
  };
}
