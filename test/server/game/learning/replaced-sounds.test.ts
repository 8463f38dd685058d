import { expect, test } from "vitest";
import { clipFor } from "../../../../server/game/knowledge/player.ts";
import { Mixer } from "../../../../server/media/audio/mixer.ts";
import { hero } from "../../../support/play/protected.ts";
import { sceneOf } from "../../../support/play/scenes.ts";
import { protectedTable, viewerOf } from "../../../support/play/table.ts";

test("a sound's file that is replaced out of earshot cannot be fetched until it is heard", async () => {
  const sounds = [{ x: 150, y: 250, radius: 10, path: "chant" }];
  const table = protectedTable(sceneOf([], { sounds, tokens: [hero("p1", 150, 250)] }));
  const upload = (digit) =>
    table.command({ kind: "NoteUpload", src: "chant", stamp: "", digest: digit.repeat(64), width: 0, height: 0 });
  const fileBehind = async (name) => {
    const asked = [];
    const mixer = new Mixer({ soundsOf: () => ({ has: (digest) => void asked.push(digest[0]) }) });
    const fileOf = (src) => table.live.world.truth.files.get(src);
    await mixer.audioOf({ world: "", fileOf }, clipFor(viewerOf(table), name));
    return asked.join();
  };
  const heardAt = (x) => {
    table.place("p1", x, 250);
    return table.run(20).p1.disclosed.lists.SteadySounds[0]?.clip;
  };
  upload("a");
  const first = heardAt(150);
  expect(heardAt(1150)).toBeUndefined();
  upload("b");
  expect([await fileBehind(first), await fileBehind(heardAt(150))]).toEqual(["a", "b"]);
});
