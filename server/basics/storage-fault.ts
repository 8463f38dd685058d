import { Refusal } from "./refusal.ts";

/** A refusal that says nothing about the command, which may be sent again. */
export class StorageFault extends Refusal {}
