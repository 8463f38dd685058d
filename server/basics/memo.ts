interface Entry<Value> {
  readonly inputs: readonly unknown[];
  readonly value: Value;
}

export function areIdentical(some: readonly unknown[] | undefined, others: readonly unknown[]): boolean {
  if (some?.length !== others.length) return false;
  for (let index = 0; index < some.length; index++) if (some[index] !== others[index]) return false;
  return true;
}

/**
 * Remembers one result for each key, until any of the inputs that it was computed from is a different object. A key
 * keeps its inputs alive, with all that is remembered under them, so it should not outlive a scene that is among them.
 */
export class Memo<Value> {
  private readonly entries = new WeakMap<object, Entry<Value>>();

  get(key: object, inputs: readonly unknown[], compute: () => Value): Value {
    const entry = this.entries.get(key);
    if (entry !== undefined && areIdentical(entry.inputs, inputs)) return entry.value;
    const value = compute();
    this.entries.set(key, { inputs, value });
    return value;
  }
}

/**
 * The same for a scene's tokens, by id. A walker is a new object in each tick, and results that were kept under each
 * of those would outlive the quick collections of garbage.
 */
export class TokenMemo<Value> {
  private readonly byScene = new WeakMap<object, Map<string, Entry<Value>>>();

  get(scene: object, id: string, inputs: readonly unknown[], compute: () => Value): Value {
    let entries = this.byScene.get(scene);
    if (entries === undefined) this.byScene.set(scene, (entries = new Map<string, Entry<Value>>()));
    const entry = entries.get(id);
    if (entry !== undefined && areIdentical(entry.inputs, inputs)) return entry.value;
    const value = compute();
    entries.set(id, { inputs, value });
    return value;
  }
}
