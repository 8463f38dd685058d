// Strictness. The proxy sits at the end of the prototype chain, so it sees only what nothing above it defines, and
// objects keep their identity and their private fields.

// The language and socket.io look for these on any object.
const PROBED = ["then", "toJSON"];

const OWN_FRAME = /\/core\/foundry\.js|\(<anonymous>\)$/;
const OTHERS_FRAME = /\/systems\/|\/modules\/(?!keyhole\/)|\/core\/handlebars\.js/;

/** What other packages asked for and the stand-in lacks. They probe for the members of other versions. */
export const lacking = new Set();

/** Whether the nearest caller outside the stand-in is a package other than Keyhole, or a template. */
function isOthersCall() {
  const limit = Error.stackTraceLimit;
  Error.stackTraceLimit = 40;
  const frames = new Error().stack.split("\n").slice(1);
  Error.stackTraceLimit = limit;
  return OTHERS_FRAME.test(frames.find((frame) => !OWN_FRAME.test(frame)) ?? "");
}

/** Throws for Keyhole and for tests. Other packages find nothing there, as they would in Foundry. */
export function unlisted(path) {
  if (!isOthersCall()) throw new Error(`The Foundry stand-in does not list ${path}`);
  lacking.add(path);
}

/** A prototype that throws on reading an unknown member and, unless `open`, on assigning one. */
function trap(base, pathOf, open) {
  const known = (key) => typeof key === "symbol" || key in base || PROBED.includes(key);
  return new Proxy(Object.create(base), {
    get: (target, key: any, self) => (known(key) ? Reflect.get(target, key, self) : unlisted(`${pathOf(self)}.${key}`)),
    set(target, key: any, value, self) {
      if (!open && !known(key)) unlisted(`${pathOf(self)}.${key}`);
      return Reflect.set(target, key, value, self);
    },
  });
}

export const strict = (path, members, { open = false } = {}) =>
  Object.setPrototypeOf(
    members,
    trap(Object.prototype, () => path, open),
  );

/** An instance names itself in errors with a getter for this symbol. */
export const PATH = Symbol("path");

/** Makes a class that extends nothing strict, with its statics and its subclasses. */
export function strictClass(Class, { open = false } = {}) {
  const nameOf = (self) => self[PATH] ?? self.constructor.name;
  Object.setPrototypeOf(Class.prototype, trap(Object.prototype, nameOf, open));
  Object.setPrototypeOf(
    Class,
    trap(Function.prototype, ({ name }) => name, open),
  );
}
