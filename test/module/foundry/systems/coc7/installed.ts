// The real game system and socketlib are other people's code, so they are installed outside the checkout.
import { packageIn } from "../../../../stand-in/server/packages.ts";

const { KEYHOLE_SYSTEM, KEYHOLE_SOCKETLIB } = process.env;

export const noRealSystem = !KEYHOLE_SYSTEM;
export const noSocketlib = !KEYHOLE_SOCKETLIB;

let reading;

export const theRealSystem = () => (reading ??= packageIn(KEYHOLE_SYSTEM, 13));
export const theRealSocketlib = () => packageIn(KEYHOLE_SOCKETLIB, 13);
