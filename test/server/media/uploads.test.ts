// What a browser shows is taken as a picture.
import sharp from "sharp";
import { expect, test } from "vitest";
import { mediaIn } from "../../support/media.ts";
import { nameOf, plain } from "../../support/pictures.ts";

const svg = (content, prologue = "") =>
  Buffer.from(`${prologue}<svg xmlns="http://www.w3.org/2000/svg" width="30" height="30">${content}</svg>`);

async function lastPixelOf(bytes) {
  const { uploads, pictures } = mediaIn();
  const { digest } = await uploads.addPicture("usher", bytes);
  return nameOf((await pictures.readWithin(digest, 4096)).data.subarray(-4));
}

test.each([
  ["jpeg", {}, 2],
  ["jpeg", { progressive: true }, 2],
  ["png", {}, 12],
  ["gif", {}, 1],
])("a %s %j that lacks its end marker is stored whole", async (format, options, length) => {
  const whole = await sharp(await plain("red"))
    .toFormat(format, options)
    .toBuffer();
  expect(await lastPixelOf(whole.subarray(0, -length))).toBe("red");
});

test("an SVG may have 11 MB in one attribute, as one with a picture inside does", async () => {
  expect(await lastPixelOf(svg(`<path fill="#dc1e1e" d="M0 0H30V30${" ".repeat(11e6)}H0Z"/>`))).toBe("red");
});

test("an SVG whose entities would swell to gigabytes is refused", async () => {
  const entities = Array.from({ length: 9 }, (_, at) => `<!ENTITY a${at + 1} "${`&a${at};`.repeat(10)}">`);
  const prologue = `<!DOCTYPE svg [<!ENTITY a0 "swelling">${entities.join("")}]>`;
  await expect(lastPixelOf(svg("<text>&a9;</text>", prologue))).rejects.toThrow("it is not a JPEG");
});
