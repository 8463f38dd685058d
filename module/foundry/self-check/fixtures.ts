// Makes the self-check's documents. A game system or a module may refuse one, which says nothing about Keyhole.
import type { Data } from "../../../schemas/foundry-data/documents.ts";
import { withTimeout } from "../basics/task-queue.ts";
import { classOf } from "../platform/documents.ts";
import { assert, messageOf } from "./assertions.ts";

const TIMEOUT_MS = 15_000;

/** The self-check calls Foundry with types that it knows only at run time. */
export interface UntypedDocument {
  readonly id: string;
  toObject(): Data;
  update(changes: Data, options?: Data): Promise<unknown>;
  delete(options?: Data): Promise<unknown>;
  clone(changes: Data, options: Data): Promise<UntypedDocument | undefined>;
  createEmbeddedDocuments(type: string, data: Data[], options?: Data): Promise<UntypedDocument[]>;
  deleteEmbeddedDocuments(type: string, ids: string[], options?: Data): Promise<unknown>;
}

export const untyped = (document: unknown): UntypedDocument => document as UntypedDocument;

interface UntypedClass {
  new (data: Data, context: Data): UntypedDocument;
  createDocuments(data: Data[], options: Data): Promise<UntypedDocument[]>;
}

const untypedClassOf = (type: string): UntypedClass => classOf(type) as unknown as UntypedClass;

/** One way to make a fixture. */
export interface Recipe {
  readonly label: string;
  readonly data: Data;
  readonly options?: Data;
}

/** With every field filled in, since a system may read the data before Foundry has done that. */
export const complete = (type: string, data: Data, parent?: UntypedDocument): Data =>
  new (untypedClassOf(type))(structuredClone(data), parent ? { parent } : {}).toObject();

export async function make(
  type: string,
  { data, options }: Recipe,
  parent?: UntypedDocument,
): Promise<UntypedDocument> {
  const whole = [complete(type, data, parent)];
  const [made] = await (parent
    ? parent.createEmbeddedDocuments(type, whole, { ...options })
    : untypedClassOf(type).createDocuments(whole, { ...options }));
  assert(made, `no ${type} was created`);
  return made;
}

export class Fixtures {
  /** For the report. */
  readonly faults: string[] = [];

  /** The first recipe that `attempt` succeeds with. If there is none, each is tried again without packages' hooks. */
  async choose(
    what: string,
    recipes: readonly Recipe[],
    attempt: (recipe: Recipe) => Promise<unknown>,
  ): Promise<Recipe | undefined> {
    const unhooked = recipes.map(({ label, data, options }) => ({
      label: `${label} without hooks`,
      data,
      options: { ...options, noHook: true },
    }));
    const failed: string[] = [];
    for (const recipe of [...recipes, ...unhooked]) {
      try {
        await withTimeout(TIMEOUT_MS, attempt(recipe));
        if (failed.length > 0) this.faults.push(`${what}: ${failed.join("; ")}; used ${recipe.label}`);
        return recipe;
      } catch (error) {
        failed.push(`${recipe.label} failed (${messageOf(error)})`);
      }
    }
    if (failed.length > 0) this.faults.push(`${what}: ${failed.join("; ")}; there is no other way`);
    return undefined;
  }
}
