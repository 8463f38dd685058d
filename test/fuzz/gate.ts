import { Credentials } from "../../server/access/credentials.ts";
import { Gate } from "../../server/access/gate.ts";
import { Pairing } from "../../server/access/pairing.ts";
import { systemClock } from "../../server/node/clock.ts";

/** A real gate, and the handshakes that it lets in. A stranger's socket is closed before any frame of it is read. */
export function gateOfOneKeeper() {
  const [credentials, pairing] = [
    new Credentials(new Map(), new Set(), systemClock),
    new Pairing(
      () => undefined,
      () => {},
      systemClock,
    ),
  ];
  const credential = credentials.issue({ world: "world", principal: { role: "keeper" } });
  const gate = new Gate(credentials, pairing);
  return {
    admit: (presented, address) => gate.admit(presented, { address, origin: undefined, isOwnPage: false }),
    samples: [
      { credential, stage: "house", watch: "p1" },
      { pairingCode: pairing.code, world: "world", stage: "house" },
      { claim: "p1", world: "world" },
    ],
  };
}
