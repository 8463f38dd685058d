#!/usr/bin/env node
// The `keyhole` command. Node 12 has to be able to parse this file and its imports, so the rest is loaded late.
import { whyNodeWillNotDo } from "./node-version.mjs";

function refuse(reason: string): void {
  console.error(`error: ${reason}`);
  process.exitCode = 1;
}

async function explain(error: unknown): Promise<void> {
  const reason = await (await import("./common/libraries.ts")).whyLibrariesFail(error);
  if (reason === null) throw error;
  refuse(`${reason.fault}. ${reason.fix}`);
}

const tooOld = whyNodeWillNotDo(process.versions.node);
if (tooOld === null) void import("./main.ts").catch(explain);
else refuse(tooOld);
