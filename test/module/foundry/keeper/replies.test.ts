import { expect, test } from "vitest";
import { startTable } from "../../../support/browser/foundry.ts";
import { ALICE, id, KEEPER } from "../../../support/play/house.ts";

test("a query may not name the vault, and nor may its reply, which leaves by an acknowledgement", async () => {
  const table = await startTable();
  const { keeper } = table;
  await keeper.protect();
  await keeper.page.evaluate(() => {
    CONFIG.queries.nameAt = ({ index, id: actorId }) => (game.actors.get(actorId) ?? game.actors.contents[index]).name;
  });
  const alice = await table.join(ALICE);
  const ask = (data) =>
    alice.page.evaluate(([user, each]) => game.users.get(user).query("nameAt", each), [KEEPER, data]);
  const ghoulAt = await keeper.page.evaluate(() =>
    game.actors.contents.findIndex(({ name }) => name === "SECRET ghoul"),
  );
  expect(await ask({ id: id("AdaActor") })).toBe("Ada");
  await expect(ask({ index: ghoulAt })).rejects.toThrow("Keyhole");
  await expect(ask({ id: id("ghoulActor") })).rejects.toThrow("Keyhole");
  expect((await alice.received()).includes("SECRET")).toBe(false);
});
