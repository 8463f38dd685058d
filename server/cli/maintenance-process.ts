// A second, smaller program, which Keyhole runs for work that could crash or stall it.
const [job, orders] = process.argv.slice(2) as [string, string];

if (job === "examine") await (await import("../node/maintenance/integrity-check.ts")).runExaminer(orders);
else for (const trouble of await (await import("../node/maintenance/jobs.ts")).tend(orders)) console.log(trouble);

// Only a module may await at its top level.
export {};
