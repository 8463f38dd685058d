export class MalformedFrame extends Error {
  override name = "MalformedFrame";
}

/** For a payload inside a frame, whose own decoder throws errors of other classes. */
export function unpacking<Result>(what: string, unpack: () => Result): Result {
  try {
    return unpack();
  } catch (cause) {
    throw new MalformedFrame(`${what} cannot be unpacked`, { cause });
  }
}
