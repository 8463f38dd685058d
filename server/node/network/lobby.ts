import type { Socket } from "node:net";
import { limits } from "../../../schemas/limits/quantities.ts";

/**
 * The connections that have shown no credential. When it is full nobody is turned away, or whoever filled it would have
 * locked the door. The most crowded address loses its oldest.
 */
export class Lobby {
  private readonly addresses = new Map<Socket, string>();
  private readonly crowds = new Map<string, Set<Socket>>();

  get size(): number {
    return this.addresses.size;
  }

  /** Again, once a proxy has said whom it speaks for. */
  enter(socket: Socket, address: string): void {
    this.leave(socket);
    if (socket.destroyed) return;
    this.addresses.set(socket, address);
    this.crowds.set(address, (this.crowds.get(address) ?? new Set<Socket>()).add(socket));
    if (this.size <= limits.strangersMax.value) return;
    const [oldest] = [...this.crowds.values()].reduce((most, crowd) => (crowd.size > most.size ? crowd : most));
    this.leave(oldest!);
    oldest!.destroy();
  }

  leave(socket: Socket): void {
    const address = this.addresses.get(socket);
    if (address === undefined) return;
    this.addresses.delete(socket);
    const crowd = this.crowds.get(address)!;
    crowd.delete(socket);
    if (crowd.size === 0) this.crowds.delete(address);
  }
}
