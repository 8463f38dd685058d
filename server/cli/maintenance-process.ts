// A second, smaller program, which Keyhole runs for work that could crash or stall it.
const [job, options] = process.argv.slice(2) as [string, string];

if (job === "check") await (await import("../node/maintenance/integrity-check.ts")).runIntegrityCheck(options);
else
  for (const problem of await (await import("../node/maintenance/jobs.ts")).runMaintenance(options))
    console.log(problem);

// Only a module may await at its top level.
export {};
