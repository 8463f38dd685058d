/** Gives one document another method while `work` runs. A proxy would not do for a class with private members. */
export async function withMethod(
  document: object,
  name: string,
  method: (...values: never[]) => unknown,
  work: () => Promise<unknown>,
): Promise<void> {
  const own = Object.getOwnPropertyDescriptor(document, name);
  Object.defineProperty(document, name, { value: method, configurable: true, writable: true });
  try {
    await work();
  } finally {
    if (own) Object.defineProperty(document, name, own);
    else Reflect.deleteProperty(document, name);
  }
}
