// The authority, wherever a proxy has put it: it is what served this page.
import { DEMO_PATH } from "../../../schemas/wire/routes.ts";
import { addressOf } from "../../client/connection/http.ts";

export const SERVER = new URL(".", location.href).href;

/** A demo's link has its keeper's credential. */
export const DEMO_CREDENTIAL = new URLSearchParams(location.hash.slice(1)).get("credential");

export const STORED_CREDENTIAL = "keyhole.keeper";

/** The keeper's. Null until this browser is paired. */
export const CREDENTIAL = DEMO_CREDENTIAL ?? localStorage.getItem(STORED_CREDENTIAL);

async function askDemo(method: string, ...parts: string[]): Promise<Response> {
  const headers = { Authorization: `Bearer ${DEMO_CREDENTIAL}` };
  const response = await fetch(addressOf(SERVER, DEMO_PATH, ...parts), { method, headers });
  if (!response.ok) throw new Error(response.statusText);
  return response;
}

export const restartDemo = (): Promise<unknown> => askDemo("DELETE");

export const countRestarts = async (): Promise<number> => (await askDemo("GET")).json() as Promise<number>;

export const fetchMap = async (level: string): Promise<ImageBitmap> =>
  createImageBitmap(await (await askDemo("GET", level)).blob());
