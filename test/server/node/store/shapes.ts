// Every field of every type that is stored, as the compiler sees it. Names of types and the order of fields play no part.
import ts from "typescript";

/** A file, and the type that it exports. */
const ROOTS = {
  logs: ["server/game/world/world.ts", "TickRecord"],
  vaults: ["server/vault/vault.ts", "VaultRecord"],
  worlds: ["server/node/store/store.ts", "WorldRow"],
  credentials: ["server/access/credentials.ts", "StoredCredential"],
  block: ["server/node/store/stored-log.ts", "Block"],
  end: ["server/node/store/stored-log.ts", "End"],
};

export function storedShapes() {
  const options = {
    strict: true,
    types: [],
    lib: ["lib.es2023.d.ts"],
    module: ts.ModuleKind.ESNext,
    moduleResolution: ts.ModuleResolutionKind.Bundler,
  };
  const host = ts.createCompilerHost(options);
  // No stored type is a library's, and reading theirs is slow.
  const fileExists = (path) => !path.includes("node_modules") && ts.sys.fileExists(path);
  const files = Object.values(ROOTS).map(([file]) => file);
  const program = ts.createProgram(files, options, { ...host, fileExists });
  const checker = program.getTypeChecker();

  function* linesOf(type, path) {
    const name = type.getSymbol()?.name;
    if (type.isUnion()) for (const member of type.types) yield* linesOf(member, path);
    else if (checker.isTupleType(type))
      for (const [at, item] of checker.getTypeArguments(type).entries()) yield* linesOf(item, `${path}[${at}]`);
    else if (checker.isArrayType(type)) yield* linesOf(checker.getTypeArguments(type)[0], `${path}[]`);
    else if (type.getCallSignatures().length > 0) yield `${path}: function`;
    else if (/^(Uint8Array|(Readonly)?(Map|Set))$/.test(name)) yield `${path}: ${name}`;
    else if (type.flags & (ts.TypeFlags.Object | ts.TypeFlags.Intersection)) {
      const kind = type.getProperty("kind") && checker.getTypeOfSymbol(type.getProperty("kind"));
      const here = kind?.isStringLiteral() ? `${path}<${kind.value}>` : path;
      for (const field of type.getProperties()) yield* linesOf(checker.getTypeOfSymbol(field), `${here}.${field.name}`);
      if (type.getStringIndexType()) yield* linesOf(type.getStringIndexType(), `${here}.*`);
    } else yield `${path}: ${checker.typeToString(type)}`;
  }

  const typesByPath = new Map();
  for (const [root, [file, name]] of Object.entries(ROOTS)) {
    const exported = checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(file)));
    const symbol = exported.find((each) => each.name === name);
    for (const line of linesOf(checker.getDeclaredTypeOfSymbol(symbol), root)) {
      const [path, type] = line.split(/: (.*)/);
      typesByPath.set(path, new Set([...(typesByPath.get(path) ?? []), type]));
    }
  }
  const lines = [...typesByPath].map(([path, types]) => `${path}: ${[...types].sort(byText).join(" | ")}\n`);
  return lines.sort(byText).join("");
}

const byText = (one, other) => (one < other ? -1 : 1);
