// test/fixtures/copies has an encrypted copy of Tallow House for each released format. None is ever changed or removed.
import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { isObject } from "../../../../schemas/foundry-data/documents.ts";
import { seal, unseal } from "../../../../schemas/foundry-data/sealed-copy.ts";
import { COPY, RECOVERY_KEY } from "../../../support/browser/copies.ts";
import { run, scratchFolder } from "../../../support/program.ts";

const COPIES = "test/fixtures/copies";

const jsonIn = (...path) => JSON.parse(readFileSync(join(...path), "utf8"));
const sortingKeys = (_, value) =>
  isObject(value) ? Object.fromEntries(Object.entries(value).sort(([one], [other]) => (one < other ? -1 : 1))) : value;
const digestOf = (data) => createHash("sha256").update(JSON.stringify(data, sortingKeys)).digest("hex");

test("the format that is written now has a committed copy", () => {
  expect(readdirSync(COPIES)).toContain(`${JSON.parse(seal(COPY, RECOVERY_KEY)).keyhole}`);
});

// The digests are of the documents before they were sealed.
test.each(readdirSync(COPIES))("a copy in format %s opens whole, and is exported whole", (format) => {
  const [file, out] = [join(COPIES, format, "copy.json"), scratchFolder()];
  const { recoveryKey, copy, files } = jsonIn(COPIES, format, "expected.json");
  expect(digestOf(unseal(readFileSync(file, "utf8"), recoveryKey))).toBe(copy);

  expect(run("export", "--copy", file, "--key", recoveryKey, "--out", out)).toMatchObject({ status: 0, stderr: "" });
  expect(Object.fromEntries(readdirSync(out).map((name) => [name, digestOf(jsonIn(out, name))]))).toEqual(files);
});
