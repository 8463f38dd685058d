// What one world's pictures and sounds can cost the others.
import { once } from "node:events";
import { mkdirSync, readdirSync, symlinkSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { FairQueue } from "../../../server/basics/fair-queue.ts";
import { Painter } from "../../../server/media/art/painter.ts";
import { Uploads } from "../../../server/media/uploads.ts";
import { hosted, HOUSE, poll } from "../../support/hosted.ts";
import { mediaIn } from "../../support/media.ts";
import { plain } from "../../support/pictures.ts";
import { most, scaleDown } from "../../support/play/limits.ts";
import { times } from "../../support/times.ts";

describe("files", () => {
  /** Makes a method wait until the returned function is called. */
  function holdUp(owner, method, result) {
    let release;
    const gate = new Promise((resolve) => (release = () => resolve(result)));
    const spy = vi.spyOn(owner.prototype, method).mockReturnValue(gate);
    onTestFinished(() => spy.mockRestore());
    return Object.assign(release, { calls: () => spy.mock.calls.length });
  }
  const MAPPED = { ...HOUSE, background: { src: "map" } };
  const PAINTING = { webp: Buffer.alloc(1), corner: [0, 0] };

  test("are fetched 16 at once by a player and so many by a world, and not by one who is revoked meanwhile", async () => {
    scaleDown("worldArtRequestsMax", most.artRequestsMax + 1);
    const host = await hosted();
    const { p1, p2 } = await host.table("ours", MAPPED);
    const release = holdUp(Painter, "paint", PAINTING);
    const get = async (player, credential) => (await host.ask(`/art/${player}/house/1`, { credential })).status;
    const first = times(most.artRequestsMax, () => get("p1", p1));
    await poll(release.calls).toBe(most.artRequestsMax);
    expect(await get("p1", p1)).toBe(429);
    const last = get("p2", p2);
    await poll(release.calls).toBe(most.artRequestsMax + 1);
    expect(await get("p2", p2)).toBe(429);
    host.credentials.revoke(host.credentials.find(p2).id);
    release();
    expect([new Set(await Promise.all(first)), await last, await get("p1", p1)]).toEqual([new Set([200]), 404, 200]);
  });

  test("are uploaded four at once by a world, which keeps no other world waiting", async () => {
    const host = await hosted();
    const [ours, theirs] = [await host.table("ours"), await host.table("theirs")];
    const release = holdUp(Uploads, "addSound", { digest: "" });
    const post = async ({ credential }) => (await host.ask("/sounds", { credential, body: "ab" })).status;
    const posts = times(most.uploadsMax + 1, () => post(ours));
    expect(await Promise.race(posts)).toBe(429);
    posts.push(post(theirs));
    await poll(release.calls).toBe(2);
    release();
    expect((await Promise.all(posts)).filter((status) => status === 200)).toHaveLength(most.uploadsMax + 1);
  });

  test("are refused by their stated size before they are read, and one that is given up frees its turn", async () => {
    const host = await hosted();
    const { credential } = await host.table("ours");
    const begin = (size) => {
      const headers = { Authorization: `Bearer ${credential}`, "Content-Length": size };
      const post = request(`${host.origin}/pictures`, { method: "POST", headers }).on("error", () => undefined);
      post.flushHeaders();
      return post;
    };
    const underWay = async () => /file_requests\S+ (\d+)/.exec((await host.ask("/metrics", { credential })).text)[1];
    expect((await once(begin(most.pictureFileMax + 1), "response"))[0].statusCode).toBe(422);
    const posts = times(2, () => begin(most.pictureFileMax));
    await poll(underWay).toBe("2");
    for (const post of posts.reverse()) post.destroy();
    await poll(underWay).toBe("0");
    expect((await host.ask("/sounds", { credential, body: "ab" })).status).toBe(200);
  });

  test("stop at a world's share of the disk", async () => {
    scaleDown("worldFilesMax", 1000);
    const host = await hosted();
    const { credential } = await host.table("ours");
    const svg = (width) => `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="1"/>`;
    for (const [route, bodies] of [
      ["sounds", ["ab", "cd"]],
      ["pictures", [svg(1), svg(2)]],
    ] as const) {
      const folder = join(host.data, route, "ours");
      mkdirSync(folder, { recursive: true });
      writeFileSync(join(folder, "old"), Buffer.alloc(999));
      expect((await host.ask(`/${route}`, { credential, body: bodies[0] })).status).toBe(200);
      expect((await host.ask(`/${route}`, { credential, body: bodies[1] })).text).toMatch("reached the limit");
      expect(readdirSync(folder)).toHaveLength(2);
    }
  });

  test.skipIf(process.platform === "win32")("are stored though another's goes while the share is counted", async () => {
    const { uploads, sounds } = mediaIn();
    symlinkSync("gone", join(sounds.folder, "listed.partial"));
    expect(sounds.has((await uploads.addSound("ours", Buffer.from("ab"))).digest)).toBe(true);
  });

  test("are painted to the end, though newer paintings push them out of the cache", async () => {
    const { uploads, painter } = mediaIn();
    const { digest } = await uploads.addPicture("ours", await plain("green"));
    const painting = painter.paint({ world: "ours" }, { digest, tint: 0xffffff, alpha: 1 });
    painter.paintings.set("newer", { webp: { length: painter.paintings.maxSize - 1024 } });
    expect(painter.paintings.size).toBe(1);
    expect((await painting).webp.length).toBeGreaterThan(0);
  });

  test("of one world wait behind that world's backlog, and another's do not", async () => {
    const [queue, order] = [new FairQueue(1, 1), []];
    const job = (world) => queue.run(world, async () => order.push(world));
    await Promise.all([...times(50, () => job("busy")), job("quiet")]);
    expect(order.indexOf("quiet")).toBe(1);
  });
});
