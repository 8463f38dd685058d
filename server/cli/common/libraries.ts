// Why Keyhole's libraries do not load. This file needs none of them.

/** Those with machine code, which comes ready built for each of the PLATFORMS. */
const NATIVE = ["lmdb", "sharp", "fs-native-extensions"];
const PLATFORMS = ["darwin arm64", "darwin x64", "linux arm64", "linux x64", "win32 arm64", "win32 x64"];
/** lmdb's binaries for Linux need it. */
const GLIBC_MIN = "2.34";

const REINSTALL = "Install Keyhole again on this machine, with its optional dependencies. A copied folder will not do";
const LINUXES = "Debian 12, Ubuntu 22.04, the 64-bit Raspberry Pi OS Bookworm, or later";

export interface Machine {
  readonly platform: string;
  readonly arch: string;
  /** Alpine has none. */
  readonly glibc?: string | undefined;
}

export interface Failure {
  readonly fault: string;
  readonly fix: string;
}

function thisMachine(): Machine {
  const { header } = process.report.getReport() as { header: { glibcVersionRuntime?: string } };
  return { platform: process.platform, arch: process.arch, glibc: header.glibcVersionRuntime };
}

export function whyUnsupported({ platform, arch, glibc }: Machine): Failure | null {
  if (!PLATFORMS.includes(`${platform} ${arch}`)) {
    return {
      fault: `Keyhole does not run on this kind of machine or Node (${platform} ${arch})`,
      fix: "Use a 64-bit Node on Windows, macOS or Linux",
    };
  }
  if (platform !== "linux" || (glibc ?? "0").localeCompare(GLIBC_MIN, "en", { numeric: true }) >= 0) return null;
  return {
    fault: `Keyhole needs a Linux with glibc ${GLIBC_MIN} or later, and this one has ${glibc ?? "none"}`,
    fix: `Use ${LINUXES}, or run Keyhole in Docker`,
  };
}

/** Null if they all load. `error` is one that may have come from loading any other. */
export async function whyLibrariesFail(error?: unknown): Promise<Failure | null> {
  for (const name of NATIVE) {
    try {
      await import(/* @vite-ignore */ name);
    } catch {
      return whyUnsupported(thisMachine()) ?? { fault: `Keyhole's library ${name} does not load`, fix: REINSTALL };
    }
  }
  const { code = "", message = "" } = (error ?? {}) as Partial<NodeJS.ErrnoException>;
  if (!code.endsWith("MODULE_NOT_FOUND")) return null;
  return { fault: `A part of Keyhole is missing (${message.split("\n")[0]})`, fix: REINSTALL };
}
