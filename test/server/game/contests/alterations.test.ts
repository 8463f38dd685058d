import { expect, test } from "vitest";
import { contestTable } from "../../../support/play/figures.ts";

test("a rating that changes without the keeper is pointed out, and Luck only if it rises", () => {
  const table = contestTable({});
  const note = (stealth, luck, byKeeper = false) =>
    table.command({
      kind: "NoteSheets",
      byKeeper,
      investigators: [
        {
          actor: "p1",
          name: "Ada",
          claims: stealth ? [{ label: "Stealth", value: `${stealth}` }] : [],
          pools: [{ skill: "Luck", value: luck }],
        },
      ],
    });
  note(50, 40);
  note(55, 45, true);
  note(55, 30);
  table.restart();
  note(20, 90);
  note(null, 90);
  expect(table.latest("Alterations").alterations.map(({ label, from, to }) => [label, from, to])).toEqual([
    ["Stealth", "55", "20"],
    ["Luck", "30", "90"],
    ["Stealth", "20", ""],
  ]);
  table.command({ kind: "DismissAlterations" });
  expect(table.latest("Alterations").alterations).toEqual([]);
});
