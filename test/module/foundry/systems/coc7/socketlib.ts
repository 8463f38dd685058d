// Another module's calls through socketlib.
import { expect, test } from "vitest";
import { packageFrom } from "../../../../stand-in/server/packages.ts";
import { startTable } from "../../../../support/browser/foundry.ts";
import { ALICE, HOUSE, KEEPER } from "../../../../support/play/house.ts";
import { ADA, GHOUL } from "./cast.ts";

const CALLER = {
  "module.json": JSON.stringify({ id: "caller", title: "Caller", version: "1", esmodules: ["main.js"], socket: true }),
  "main.js": `Hooks.once("socketlib.ready", () => {
    window.calls = socketlib.registerModule("caller");
    calls.register("echo", (text) => text);
    calls.register("joined", (...parts) => parts.join(""));
  });`,
};

export const testSocketlib = (theSocketlib) =>
  test("a socketlib call that Keyhole keeps back fails, and any other is answered", async () => {
    const table = await startTable({ otherModules: [await theSocketlib(), packageFrom(CALLER, 13)] });
    const { keeper } = table;
    await keeper.protect();
    const alice = await table.join(ALICE);
    const call = ({ page }, ...values) => page.evaluate((all) => calls.executeAsUser(...all), values);
    const failure = "An exception occured during remote execution";

    expect([await call(keeper, "echo", ALICE, ADA), await call(alice, "echo", KEEPER, ADA)]).toEqual([ADA, ADA]);
    await expect(call(keeper, "echo", ALICE, GHOUL), "the call names the vault").rejects.toThrow(failure);
    await expect(call(alice, "echo", KEEPER, GHOUL), "a player's call does").rejects.toThrow(failure);
    await expect(call(alice, "joined", KEEPER, ...GHOUL.split("")), "the result does").rejects.toThrow(failure);
    await expect(
      call(alice, "echo", KEEPER, `Scene.${HOUSE}.Token.keyhole000000007`),
      "the call names an alias",
    ).rejects.toThrow(failure);
    expect((await alice.received()).includes(GHOUL)).toBe(false);
  });
