import { join, resolve } from "node:path";
import { InvalidArgumentError, Option } from "commander";
import envPaths from "env-paths";
import type { Point } from "../../../geometry/basics/point.ts";
import { PREFIX } from "../../../schemas/wire/routes.ts";
import { canvasPoint } from "../../game/scene/fields.ts";

const DEFAULT_PORT = 30_100;

export function parseWhole(value: string): string {
  if (!/^-?\d+$/.test(value)) throw new InvalidArgumentError("Give a whole number.");
  return BigInt(value).toString();
}

export const parseNumber = (value: string): number => Number(parseWhole(value));

export function parsePort(value: string): number {
  if (!/^\d+$/.test(value) || Number(value) > 65_535) throw new InvalidArgumentError("A port is from 0 to 65535.");
  return Number(value);
}

export function parsePoint(value: string): Point {
  const [x, y, ...rest] = value.split(",").map((part) => (part.trim() === "" ? NaN : Number(part)));
  if (!Number.isFinite(x) || !Number.isFinite(y) || rest.length > 0) {
    throw new InvalidArgumentError("Give two numbers, as in 550,250.");
  }
  return canvasPoint(x!, y!, "the point");
}

export function parseMinutes(value: string): number {
  if (!/^\d+(\.\d+)?$/.test(value)) throw new InvalidArgumentError("Give a number of minutes, or 0 for never.");
  return Number(value);
}

/** From what a keeper may type or paste: a port, a name and port, or any link into Foundry. Gives its origin. */
export function parseFoundry(typed: string): string {
  const bare = typed.trim().replace(/^:?(\d+)$/, "localhost:$1");
  const address = bare.includes("://") ? bare : `http://${bare}`;
  // "http:/localhost" would be read as a computer named "http", and a Windows folder as one named "c".
  if (!/^https?:\/\/(?!https?\b[:/])[^\s\\]+$/i.test(address) || !URL.canParse(address))
    throw new InvalidArgumentError("Give the address that Foundry is at, as in http://localhost:30000.");
  const { origin, username, password } = new URL(address);
  if (username || password) throw new InvalidArgumentError("Leave out the name and password.");
  return origin;
}

/** What a pasted link may have after the site's own path. */
const PAGE = new RegExp(`(${PREFIX}(/.*)?|/(game|join|setup|auth|license|module\\.json))?/*$`);

/** Keeps the path, which may be Foundry's route prefix or a proxy's. */
export function parseSite(typed: string): string {
  const path = /^(?:\w+:\/\/)?[^/?#]*([^?#]*)/.exec(typed.trim())![1]!;
  return parseFoundry(typed) + path.replace(PAGE, "");
}

export const portOption = (): Option =>
  new Option("--port <number>", "0 takes any free port").argParser(parsePort).default(DEFAULT_PORT);

export const levelOption = (): Option =>
  new Option("--level <name>", "the level of a v14 scene (default: its initial one)");

export const dataOption = (): Option =>
  new Option("--data <folder>", "where the server keeps its data").default(envPaths("keyhole", { suffix: "" }).data);

export const backupsOption = (): Option =>
  new Option("--backups <folder>", 'where its backups are (default: "backups" in the data folder)');

export const lastBackupsOption = (): Option =>
  new Option("--backups <folder>", "where its backups are (default: where the server last put them)");

export interface FolderOptions {
  readonly data: string;
  readonly backups?: string;
}

export const foldersOf = ({ data, backups = join(data, "backups") }: FolderOptions): Required<FolderOptions> => ({
  data: resolve(data),
  backups: resolve(backups),
});
