// Makes the self-check's documents. A game system or a module may refuse one, which says nothing about Keyhole.
import type { Data } from "../../../schemas/foundry-data/documents.ts";
import { classOf } from "../platform/documents.ts";
import { insist, reasonOf, within } from "./trying.ts";

const PATIENCE_MS = 15_000;

/** The self-check calls Foundry with types that it knows only at run time. */
export interface Loose {
  readonly id: string;
  toObject(): Data;
  update(changes: Data, options?: Data): Promise<unknown>;
  delete(options?: Data): Promise<unknown>;
  clone(changes: Data, options: Data): Promise<Loose | undefined>;
  createEmbeddedDocuments(type: string, data: Data[], options?: Data): Promise<Loose[]>;
  deleteEmbeddedDocuments(type: string, ids: string[], options?: Data): Promise<unknown>;
}

export const loose = (document: unknown): Loose => document as Loose;

interface LooseClass {
  new (data: Data, context: Data): Loose;
  createDocuments(data: Data[], options: Data): Promise<Loose[]>;
}

const looseClassOf = (type: string): LooseClass => classOf(type) as unknown as LooseClass;

/** One way to make a fixture. */
export interface Recipe {
  readonly label: string;
  readonly data: Data;
  readonly options?: Data;
}

/** With every field filled in, since a system may read the data before Foundry has done that. */
export const complete = (type: string, data: Data, parent?: Loose): Data =>
  new (looseClassOf(type))(structuredClone(data), parent ? { parent } : {}).toObject();

export async function make(type: string, { data, options }: Recipe, parent?: Loose): Promise<Loose> {
  const whole = [complete(type, data, parent)];
  const [made] = await (parent
    ? parent.createEmbeddedDocuments(type, whole, { ...options })
    : looseClassOf(type).createDocuments(whole, { ...options }));
  insist(made, `no ${type} was created`);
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
        await within(PATIENCE_MS, attempt(recipe));
        if (failed.length > 0) this.faults.push(`${what}: ${failed.join("; ")}; used ${recipe.label}`);
        return recipe;
      } catch (error) {
        failed.push(`${recipe.label} failed (${reasonOf(error)})`);
      }
    }
    if (failed.length > 0) this.faults.push(`${what}: ${failed.join("; ")}; there is no other way`);
    return undefined;
  }
}
