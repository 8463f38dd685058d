// Makes the self-check's documents. A game system or a module may refuse one, which says nothing about Keyhole.
// So fixtures are tried before the scratch scene is protected, where a failure is never the vault's.
import type { Data } from "../../../schemas/foundry-data/documents.ts";
import { withTimeout } from "../basics/task-queue.ts";
import { classOf, type AnyDocument } from "../platform/documents.ts";
import { assert, messageOf } from "./assertions.ts";

const TIMEOUT_MS = 15_000;

/** The self-check calls Foundry with types that it knows only at run time. */
export interface UntypedDocument extends AnyDocument {
  readonly id: string;
  delete(options?: Data): Promise<unknown>;
  clone(changes: Data, options: Data): Promise<UntypedDocument | undefined>;
  createEmbeddedDocuments(type: string, data: Data[], options?: Data): Promise<UntypedDocument[]>;
  deleteEmbeddedDocuments(type: string, ids: string[], options?: Data): Promise<unknown>;
}

export const untyped = (document: unknown): UntypedDocument => document as UntypedDocument;

/** One way to make a fixture. */
export interface Recipe {
  readonly label: string;
  readonly data: Data;
  readonly options?: Data;
}

/** With every field filled in, since a system may read the data before Foundry has done that. */
export const complete = (type: string, data: Data, parent?: UntypedDocument): Data =>
  new (classOf(type))(structuredClone(data), parent ? { parent } : {}).toObject();

export async function make(type: string, recipe: Recipe, parent?: UntypedDocument): Promise<UntypedDocument> {
  const [whole, options] = [[complete(type, recipe.data, parent)], { ...recipe.options }];
  const [made] = await (parent
    ? parent.createEmbeddedDocuments(type, whole, options)
    : classOf(type).createDocuments(whole, options));
  assert(made, `no ${type} was created`);
  return untyped(made);
}

export const makeAndDelete = async (type: string, recipe: Recipe): Promise<unknown> =>
  (await make(type, recipe)).delete({ ...recipe.options });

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
