import { fileURLToPath } from "node:url";
import { build } from "vite";
import { expect, test } from "vitest";
import { unbundle } from "../../../schemas/wire/bundles.ts";
import { decode } from "../../../schemas/wire/codec.ts";
import { openPage } from "../../support/browser/browser.ts";
import { HOUSE } from "../../support/hosted.ts";
import { protecting, roster } from "../../support/play/protected.ts";
import { at } from "../../support/play/scenes.ts";
import { play } from "./bare-host.ts";

test("the authority sends a player the same bytes from a Web Worker as from Node", async () => {
  const script = [[...protecting(HOUSE), roster("house")], [{ kind: "Walk", entity: 1, waypoints: [at(350, 400)] }]];
  const inNode = await play(script[0], script[1]);
  const frames = inNode.sent.flatMap((bytes) => unbundle(Uint8Array.from(bytes)));
  const messages: any[] = frames.map((frame) => decode("PlayerFrame", frame).message);
  expect(inNode.faults).toEqual([]);
  expect(messages.findLast(({ kind }) => kind === "Snapshot").entities[0]).toMatchObject(at(350, 400));

  const entry = fileURLToPath(new URL("bare-host.ts", import.meta.url));
  const [{ output }]: any = await build({
    configFile: false,
    logLevel: "error",
    build: { write: false, lib: { entry, name: "host", formats: ["iife"] } },
  });
  const { page } = await openPage("about:blank");
  const inWorker = await page.evaluate(
    (code) =>
      new Promise((resolve, reject) => {
        const worker = new Worker(URL.createObjectURL(new Blob([code])));
        worker.onmessage = ({ data }) => resolve(data);
        worker.onerror = ({ message }) => reject(new Error(message));
      }),
    `${output[0].code}; host.play(...${JSON.stringify(script)}).then(postMessage, ({ stack }) => postMessage(stack));`,
  );
  expect(inWorker).toEqual(inNode);
});
