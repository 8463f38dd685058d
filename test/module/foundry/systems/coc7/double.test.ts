import { theDouble, theSocketlibDouble } from "../../../../stand-in/double/package.ts";
import { testSocketlib } from "./socketlib.ts";
import { SUITES } from "./suites.ts";

for (const suite of SUITES) suite(theDouble);
testSocketlib(theSocketlibDouble);
