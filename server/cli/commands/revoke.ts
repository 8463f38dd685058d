import { describeCredential, withCredentials } from "../common/stored-credentials.ts";

export const revoke = (id: string, { data }: { data: string }): Promise<string> =>
  withCredentials(data, (all) => ["Revoked:", ...all.revoke(id).map(describeCredential)].join("\n"));
