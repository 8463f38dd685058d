// The commands that work on a data folder. Each loads its code late, so that the others start without it.
import { Option, type Command } from "commander";
import { Refusal } from "../basics/refusal.ts";
import { dataOption, lastBackupsOption, parseWhole, type FolderOptions } from "./options.ts";
import type { ReplayOptions } from "./commands/replay.ts";

const parseNumber = (value: string): number => Number(parseWhole(value));

export function addDataCommands(program: Command): void {
  program
    .command("export")
    .description("write a vaulted scene and its NPCs as plain Foundry JSON")
    .argument("[scene]", "its name or id; without one, list what the vault has")
    .addOption(dataOption())
    .option("--out <folder>", "where to write (default: a new folder here)")
    .option("--revision <number>", "the scene as it was at an earlier revision", parseNumber)
    .option("--copy <file>", "read an encrypted copy from a world's folder, and not the vault")
    .option("--key <key>", "the recovery key, for --copy")
    .action(
      async (
        scene: string | undefined,
        options: { data: string; out?: string; revision?: number; copy?: string; key?: string },
      ) => {
        const { exportFromCopy, exportFromStore } = await import("./commands/export.ts");
        if (options.copy === undefined)
          return console.log(await exportFromStore(options.data, scene, options.out, options.revision));
        if (options.key === undefined) throw new Refusal("--copy needs the recovery key, as --key");
        console.log(exportFromCopy(options.copy, options.key, options.out));
      },
    );

  program
    .command("replay")
    .description("list a player's notable moments, or print what they knew at one")
    .argument("[player]", "their name or id; without one, list the worlds and their players")
    .addOption(dataOption())
    .option("--world <name>", "its name or id, if the player's name is in several")
    .addOption(
      new Option("--at <moment>", 'a time such as "2026-10-31 21:05:30", a tick, or "now"').conflicts([
        "until",
        "page",
      ]),
    )
    .option("--until <time>", "list the moments up to this time")
    .option("--page <number>", "1 is the latest moments", (value) => Math.max(1, parseNumber(value)), 1)
    .option("--json", "print one JSON object", false)
    .action(async (player: string | undefined, options: ReplayOptions) => {
      const { replayFromStore } = await import("./commands/replay.ts");
      console.log(await replayFromStore(player, options));
    });

  program
    .command("credentials")
    .description("list who can sign in")
    .addOption(dataOption())
    .action(async ({ data }: { data: string }) => {
      console.log(await (await import("./commands/credentials.ts")).listCredentials(data));
    });

  program
    .command("revoke")
    .description("end a credential, also while the server runs")
    .argument("<id>", "as `credentials` lists it")
    .addOption(dataOption())
    .action(async (id: string, { data }: { data: string }) => {
      console.log(await (await import("./commands/credentials.ts")).revokeCredential(data, id));
    });

  const withBackups = (name: string): Command =>
    program.command(name).addOption(dataOption()).addOption(lastBackupsOption());

  withBackups("backup")
    .description("make a backup that is kept for good, whether or not the server is running")
    .action(async (options: FolderOptions) => (await import("./commands/backups.ts")).backup(options));

  withBackups("verify")
    .description("read all the data and every backup, and say whether each is sound")
    .action(async (options: FolderOptions) => (await import("./commands/backups.ts")).verify(options));

  withBackups("restore")
    .description("put back what is damaged, or go back to a backup, keeping what is replaced")
    .argument("[number]", "the backup to go back to", parseNumber)
    .option("--world <ids...>", "the worlds that go back (default: all that the backup has)")
    .action(async (number: number | undefined, options: FolderOptions & { world?: string[] }) =>
      (await import("./commands/backups.ts")).restore(options, number, options.world),
    );
}
