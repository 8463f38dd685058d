// Contests in which only one side rolls, and nobody is struck.
import { describe, expect, test } from "vitest";
import { ada, bram, contestTable, entrant, ghoul, move, NOTHING } from "../../../support/play/figures.ts";

test("Sanity costs each witness by their own roll, and says nothing of the creature", () => {
  const table = contestTable({ ada: [40], bram: [70, 4], cora: 100 });
  const cora = ada({ id: "cora", players: ["p3"] });
  const witnesses = [ada({ luck: 99 }), bram(), cora].map((who) => entrant(who, move("plain", "Sanity", 55)));
  table.start("sanity", witnesses, entrant(ghoul({ publicName: "SECRET" }), NOTHING), {
    lossPassed: "0",
    lossFailed: "1D6+1",
  });
  expect(["p1", "p2", "p3"].map((player) => table.card(player).harm.sanityLost)).toEqual([0, 5, 7]);
  expect(table.duties()).toEqual(["sanity bram 5", "sanity cora 7"]);
  expect(JSON.stringify(table.p1.on("contest"))).not.toMatch(/SECRET|ghoul|1D6/);
});

describe("a trial", () => {
  const tried = (rating, rolls, who = ada()) => {
    const table = contestTable({ ada: rolls });
    table.start(
      "trial",
      entrant(who, move("plain", "Fast Talk", 80)),
      entrant(ghoul(), move("plain", "Psychology", rating)),
    );
    return table;
  };

  test("takes its difficulty from the rating, and tells only the bracket", () => {
    expect([49, 50, 89, 90].map((rating) => tried(rating, 30).card().difficulty)).toEqual([
      "regular",
      "hard",
      "hard",
      "extreme",
    ]);
    expect(tried(50, 30).p1.bytes).toEqual(tried(89, 30).p1.bytes);
    expect(tried(63, 30).exposure()).toMatchObject({ left: 11, low: 52, high: 87 });
  });

  test("by an NPC tells its target who won, and so is counted and bounded", () => {
    const table = contestTable({ ghoul: 60 });
    const talk = entrant(ghoul(), move("plain", "Fast Talk", 65));
    for (let count = 0; count < 13; count++)
      table.start("trial", talk, entrant(ada(), move("plain", "Psychology", 30)));
    expect([table.dice.draws.length, table.truth().step]).toEqual([12, "deciding"]);
    // Twelve Regular successes in a row point to a high rating, and not to the investigator's bracket.
    expect(table.exposure()).toMatchObject({ contests: 12, left: 0, low: 76, high: 95 });
  });

  test("can be pushed once, with the keeper's consent, without Luck and at no cost", () => {
    const table = tried(63, [60, 45], ada({ luck: 15 }));
    const push = () => table.p1.intend({ kind: "PushRoll", contest: 1 });
    expect([table.rule("allow-push"), push(), table.dice.draws.length]).toEqual([
      "that contest has moved on",
      "done",
      1,
    ]);
    table.rule("allow-push");
    expect([
      table.result().own.roll,
      table.result().outcome,
      table.card().offers,
      push(),
      table.exposure().left,
    ]).toEqual([45, "lost", [], "not-found", 11]);
  });

  test("cannot be pushed after a success or a fumble", () => {
    expect([30, 60, 96].map((roll) => tried(63, roll).card().push)).toEqual([undefined, "unasked", undefined]);
  });
});
