// What contests do to sheets and to chat is done once, whatever is cut off and when.
import { describe, expect, test } from "vitest";
import { KeeperClient } from "../../../../../module/client/connection/keeper-client.ts";
import { dropAt } from "../../../../support/browser/drops.ts";
import { secretsIn, startTable } from "../../../../support/browser/foundry.ts";
import { connect } from "../../../../support/clients.ts";
import { entrant, figure, move, NOTHING, startOf, weapon } from "../../../../support/play/figures.ts";
import { ALICE, id, KEEPER } from "../../../../support/play/house.ts";
import { ADA, GHOUL, loadsIn, RAT } from "./cast.ts";

const REVOLVER = `${ADA}.Item.${id("Revolver")}`;

const warnsOnClosing = ({ page }) =>
  page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));

export const testDuties = (theSystem) =>
  describe("duties", () => {
    /** Contests are called from a connection of the test's own, which no fault of a tab's touches. */
    async function start(generation = 13) {
      const table = await startTable({ generation, system: await theSystem() });
      const { keeper, foundry } = table;
      const [{ credential }] = await keeper.page.evaluate(() =>
        Object.values<any>(JSON.parse(game.settings.get("keyhole", "private"))),
      );
      const caller = await connect(KeeperClient, table.server.origin, {
        credential,
        world: undefined,
        stage: undefined,
      });
      const latest = (kind) => caller.messages.findLast((message) => message.kind === kind);
      let count = 0;
      async function call(manner, by, against, fields = {}) {
        await caller.command(startOf(`contest ${count++}`, manner, by, against, fields));
        return latest("TrueContests").contests.at(-1);
      }
      const nobody = entrant(figure("nobody"), NOTHING);
      const ada = () => foundry.world.actors.find(({ name }) => name === "Ada");
      return Object.assign(table, {
        call,
        ada,
        duties: () => latest("Duties").duties,
        isSettled: () => expect.poll(() => latest("Duties").duties).toEqual([]),
        rounds: () => ada().items.find(({ name }) => name === "Revolver").system.ammo,
        shake: (loss, who = ADA, players = []) =>
          call("sanity", entrant(figure(who, { name: "Ada", players }), move("plain", "Sanity", 50)), nobody, {
            lossPassed: `${loss}`,
            lossFailed: `${loss}`,
          }),
        shoot: () =>
          call(
            "firearm",
            entrant(figure(ADA), move("plain", "Handgun", 50, weapon("Revolver", "0", { item: id("Revolver") }))),
            nobody,
          ),
        /** A miss leaves nothing to do. */
        async hurt(who, damage) {
          const blow = entrant(figure("nobody"), move("plain", "Brawl", 99, weapon("Club", `${damage}`)));
          while ((await call("melee", blow, entrant(figure(who), NOTHING))).outcome !== "won");
        },
      });
    }

    test.each([
      [13, "before", true],
      [14, "after", false],
    ])("are done once in v%i when Foundry's socket drops %s it stores the write", async (generation, _, isLost) => {
      const table = await start(generation);
      const { keeper, foundry, ada } = table;
      const through = async (type, act) => {
        const dropped = dropAt(table, type, isLost);
        await act();
        await dropped;
        await keeper.restoreSocket();
        await table.isSettled();
      };
      await through("Actor", () => table.shake(3));
      await expect.poll(() => ada().system.attribs.san).toMatchObject({ value: 62, dailyLoss: 3 });
      await through("Item", table.shoot);
      await expect.poll(table.rounds).toBe(5);
      await through("ChatMessage", () => table.shake(0, ADA, [ALICE]));
      await expect.poll(() => foundry.world.messages).toHaveLength(1);
      await expect.poll(() => keeper.page.evaluate(() => game.messages.size)).toBe(1);
      await through("ActorDelta", () => table.hurt(GHOUL, 2));
      expect(foundry.world.scenes[0].tokens[2].delta.system.attribs.hp.value).toBe(11);
      // The wound follows from the damage, and must not be lost with it.
      await through(
        ({ operation }) => JSON.stringify(operation.updates ?? []).includes('"hp"'),
        () => table.hurt(ADA, 6),
      );
      await expect.poll(() => ada().system.attribs.hp.value).toBe(5);
      expect(ada().effects.filter(({ statuses }) => statuses.includes("criticalWounds"))).toHaveLength(1);
      // The system does not await what follows from a wound, so a drop that meets it is an unhandled error.
      keeper.errors.push(...keeper.errors.splice(0).filter((error) => !error.includes("may not have been saved")));
    });

    test("wait in sight while Foundry is away, and then go by the sheet as it has become", async () => {
      const table = await start();
      const { keeper, ada } = table;
      const alice = await table.join(ALICE);
      await keeper.dropSocket();
      await table.shake(3);
      await alice.update(ADA, { "system.attribs.san.value": 40 });
      await keeper.open();
      await keeper.panel.getByText("Take 3 Sanity from Ada").waitFor();
      await keeper.photograph("duty-waiting");
      expect(await warnsOnClosing(keeper)).toBe(true);
      await keeper.restoreSocket();
      await table.isSettled();
      expect(ada().system.attribs.san.value).toBe(37);
      await expect.poll(() => warnsOnClosing(keeper)).toBe(false);

      await table.shake(2, "Actor.gone");
      const refusal = keeper.panel.getByText(/could not take 2 Sanity from Ada.*is gone/);
      await refusal.waitFor();
      await keeper.reload();
      await keeper.open();
      await refusal.waitFor();
      await keeper.photograph("duty-refused");
      expect(await warnsOnClosing(keeper)).toBe(false);
      await keeper.pressButton("Dismiss");
      await table.isSettled();
    });

    test("are finished by another tab when one is closed, and across a restart of the authority", async () => {
      const table = await start();
      for (const [isLost, left] of [
        [true, 5],
        [false, 4],
      ]) {
        const closing = table.keeper;
        const closed = dropAt(table, "Item", isLost, async () => {
          table.keeper = await table.join(KEEPER);
          await table.keeper.isConnected();
          await closing.close();
        });
        await table.shoot();
        await closed;
        await table.isSettled();
        await expect.poll(table.rounds).toBe(left);
      }
      await (await table.join(KEEPER)).isConnected();
      const restarted = dropAt(table, "Item", false, () => table.restartServer());
      await table.shoot();
      await restarted;
      await table.shoot();
      await table.isSettled();
      expect(table.rounds()).toBe(2);
    });

    test("reach the vault once when the tab is reloaded before the vault has the edit", async () => {
      const table = await start(14);
      const { keeper, foundry } = table;
      await keeper.protect();
      const hitPoints = () =>
        keeper.page.evaluate((uuid) => fromUuidSync(uuid)?.system.attribs.hp.value ?? null, GHOUL);
      for (const [isEditKept, left] of [
        [true, 11],
        [false, 9],
      ]) {
        await keeper.page.evaluate((isKept) => {
          Hooks.once("updateActor", () => {
            WebSocket.prototype.send = () => {};
            if (!isKept) Storage.prototype.setItem = () => {};
          });
        }, isEditKept);
        await table.hurt(GHOUL, 2);
        await expect.poll(hitPoints).toBe(left);
        keeper.page.once("dialog", (dialog) => void dialog.accept());
        await keeper.reload();
        await table.isSettled();
        await expect.poll(hitPoints).toBe(left);
      }
      expect([loadsIn(foundry.world), secretsIn(foundry.world)]).toEqual([[], []]);
    });

    test("Luck and rounds that the sheet no longer has cannot be spent", async () => {
      const table = await start();
      const { keeper } = table;
      const alice = await table.join(ALICE);
      await alice.isConnected();
      const contest = (options) =>
        keeper.page.evaluate(
          ([by, against, rest]) =>
            game.modules.get("keyhole").api.contest({ by: fromUuidSync(by), against: fromUuidSync(against), ...rest }),
          [ADA, RAT, options],
        );
      const hidden = entrant(figure("nobody"), move("plain", "Listen", 50));
      const sneak = entrant(figure(ADA, { players: [ALICE], luck: 55 }), move("plain", "Stealth", 50));
      while ((await table.call("skill", sneak, hidden, { policy: "declassified" })).step !== "luck");
      await alice.update(ADA, { "system.attribs.lck.value": 0 });
      await alice.update(REVOLVER, { "system.ammo": 1, "system.malfunction": null });
      await keeper.page.waitForFunction((uuid) => fromUuidSync(uuid).system.ammo === 1, REVOLVER);
      await keeper.page.evaluate(() => game.settings.set("keyhole", "offersLuck", false));

      // The first shot's round stays on the sheet for as long as Foundry is away.
      await keeper.dropSocket();
      await contest({ manner: "firearm", using: "Revolver" });
      await expect(contest({ manner: "firearm", using: "Revolver" })).rejects.toThrow("has no round left");

      await alice.open();
      await alice.panel
        .getByRole("button", { name: /^Spend/ })
        .first()
        .click();
      await expect.poll(() => alice.notices("warning")).toEqual(["You no longer have that much Luck."]);
      expect(table.duties().filter(({ task }) => task === "luck")).toEqual([]);
    });
  });
