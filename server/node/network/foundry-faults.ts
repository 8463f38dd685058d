// Why Foundry could not be reached, in words for a keeper. Players see them too, so they name no address.

export const LOOP =
  "The address after --foundry leads back to Keyhole. It must be Foundry's own, with a port that Keyhole does not use.";

const DOWN = "Foundry is not answering. Start Foundry, or check that the address after --foundry has Foundry's port.";

const FAULTS: readonly [code: RegExp, words: string][] = [
  [/^(ENOTFOUND|EAI_)/, "No computer has the name that is given after --foundry. Check its spelling."],
  [
    /CERT|SIGNATURE/,
    "Foundry is on https, with a certificate that Keyhole cannot trust for the address after --foundry. " +
      "Use the name that is on the certificate, or take the certificate out of Foundry's configuration and use http://.",
  ],
  [/^(EPROTO$|ERR_SSL_)/, "Foundry is not on https. Begin the address after --foundry with http://."],
  [
    /^(ECONNRESET|EPIPE|HPE_)/,
    "Foundry hung up without answering. It may be restarting. " +
      "If it has a certificate of its own, begin the address after --foundry with https://.",
  ],
];

export const wordsFor = ({ code = "" }: NodeJS.ErrnoException): string =>
  FAULTS.find(([pattern]) => pattern.test(code))?.[1] ?? DOWN;
