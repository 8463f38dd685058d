import { describeCredential, withCredentials } from "../common/stored-credentials.ts";

export const credentials = ({ data }: { data: string }): Promise<string> =>
  withCredentials(data, (all) => {
    const byWorld = all.list().sort((one, other) => one.world.localeCompare(other.world));
    return byWorld.map(describeCredential).join("\n") || "Nobody has a credential.";
  });
