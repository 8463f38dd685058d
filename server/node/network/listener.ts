import { once } from "node:events";
import { createServer, type Server } from "node:http";
import type { AddressInfo, Socket } from "node:net";
import { Refusal } from "../../basics/refusal.ts";
import { networkOf } from "./caller.ts";
import { Lobby } from "./lobby.ts";

const SILENCE_MS = 60_000;
/** The largest picture, on a link of 300 kbit/s. */
const REQUEST_MS = 3_600_000;

/** An HTTP server that knows its connections, so that it can bound them and end them. */
export class Listener {
  readonly http: Server = createServer({ headersTimeout: SILENCE_MS, requestTimeout: REQUEST_MS });
  readonly lobby = new Lobby();
  private readonly sockets = new Set<Socket>();

  constructor() {
    this.http.setTimeout(SILENCE_MS).on("connection", (socket) => {
      this.sockets.add(socket);
      socket.on("close", () => {
        this.sockets.delete(socket);
        this.lobby.leave(socket);
      });
      this.lobby.enter(socket, networkOf(socket.remoteAddress));
    });
  }

  /** Resolves to the port. `remedy` is for one that is in use. */
  async listen(host: string, port: number, remedy: string): Promise<number> {
    await once(this.http.listen(port, host), "listening").catch((error: NodeJS.ErrnoException) => {
      if (error.code === "EADDRINUSE") throw new Refusal(`port ${port} is already in use; ${remedy}`);
      throw new Refusal(`cannot listen on ${host}, port ${port}: ${error.message}`);
    });
    return (this.http.address() as AddressInfo).port;
  }

  /** Without waiting for anyone. */
  close(): void {
    this.http.close();
    for (const socket of this.sockets) socket.destroy();
  }
}
