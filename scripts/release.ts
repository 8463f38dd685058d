// `npm run release`: writes the built module as the two files that Foundry installs from.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Command, InvalidArgumentError } from "commander";
import { manifestWith, zipWith } from "../server/node/network/module-package.ts";

function parseFolderUrl(value: string): string {
  if (!/^https?:\/\/[^?#]+$/.test(value) || !URL.canParse(value))
    throw new InvalidArgumentError("Give the address of a folder, as in https://example.org/keyhole/0.1.0.");
  return new URL(value).href.replace(/\/$/, "");
}

new Command("npm run release")
  .argument("[url]", "where this release's two files will be (default: nowhere, for unpacking by hand)", parseFolderUrl)
  .argument("[latest]", "where the newest release's will always be (default: the same)", parseFolderUrl)
  .option("--out <folder>", "where to write them", "release")
  .action((url: string | undefined, latest: string | undefined, { out }: { out: string }) => {
    const links = url === undefined ? {} : { manifest: `${latest ?? url}/module.json`, download: `${url}/module.zip` };
    const manifest = manifestWith("dist", links);
    mkdirSync(out, { recursive: true });
    writeFileSync(join(out, "module.json"), `${JSON.stringify(manifest, null, 2)}\n`);
    writeFileSync(join(out, "module.zip"), zipWith("dist", manifest, 9));
    console.log(`Wrote module.json and module.zip in ${out}`);
  })
  .parse();
