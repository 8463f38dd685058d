// "Check this Foundry". Keyhole's tests cannot run in Foundry, so it tries its assumptions there before it moves a scene.
import { MODULE } from "../basics/settings.ts";
import { withTimeout } from "../basics/task-queue.ts";
import { notify, t } from "../basics/text.ts";
import type { Guard } from "../keeper/guard/guard.tsx";
import { bullets, type IfSafe } from "../keeper/transfer/actions.tsx";
import type { TransferTools } from "../keeper/transfer/transfers.ts";
import { players, viewedSceneId } from "../platform/documents.ts";
import { announce, onMessage } from "../platform/socket/messages.ts";
import { ask } from "../ui/dialogs.tsx";
import { Failure, messageOf, NotChecked } from "./assertions.ts";
import { ASSUMPTIONS, type Assumption } from "./assumptions.ts";
import { allVersions, describeLimit, limitsFrom, limitsInForce, storeLimits, type Limit } from "./limits.ts";
import { reportOn, verdictsIn, type Verdicts } from "./player-verdicts.ts";
import { ScratchScene } from "./scratch-scene.ts";

const TIMEOUT_MS = 60_000;

interface Finding extends Pick<Assumption, "id" | "title"> {
  readonly verdict: "pass" | "FAIL" | "not checked";
  readonly remark: string;
  readonly limits: readonly Limit[];
}

interface Report {
  readonly limits: readonly Limit[];
  readonly hasFixtureFaults: boolean;
  readonly text: string;
}

const isCheckDue = (): boolean => game.settings.get(MODULE, "checked") !== allVersions();

async function runOne(assumption: Assumption, scratch: ScratchScene): Promise<Finding> {
  const { id, title, supports } = assumption;
  try {
    if (assumption !== ASSUMPTIONS[0] && !scratch.isProtected) throw new NotChecked("no scratch scene is protected");
    const remark = (await withTimeout(TIMEOUT_MS, assumption.check(scratch))) ?? "";
    return { id, title, verdict: "pass", remark, limits: [] };
  } catch (error) {
    const remark = messageOf(error);
    if (error instanceof NotChecked) return { id, title, verdict: "not checked", remark, limits: limitsFrom(id) };
    const limits = error instanceof Failure ? [...new Set(error.limits)] : supports;
    return { id, title, verdict: "FAIL", remark, limits };
  }
}

async function gather(scratch: ScratchScene, onProgress: (share: number) => void): Promise<Finding[]> {
  const viewed = viewedSceneId();
  const findings: Finding[] = [];
  await scratch.remove();
  try {
    await scratch.create();
    for (const assumption of ASSUMPTIONS) {
      onProgress(findings.length / ASSUMPTIONS.length);
      findings.push(await runOne(assumption, scratch));
    }
  } finally {
    if (viewed !== undefined) await game.scenes.get(viewed)?.view();
    await scratch.remove();
  }
  return findings;
}

function findingOnModules(errors: readonly string[]): Finding {
  const others = game.modules.filter(({ id, active }) => active && id !== MODULE);
  const active = others.map(({ id, version }) => `${id} ${version}`).join(", ");
  return {
    id: "R14",
    title: "Other modules put up with all this",
    verdict: errors.length > 0 ? "FAIL" : "pass",
    remark: [`active: ${active || "none"}`, ...new Set(errors)].join("; "),
    limits: [],
  };
}

function lineFor({ id, verdict, title, remark, limits }: Finding): string {
  const off = limits.length > 0 ? ` [off: ${limits.join(", ")}]` : "";
  return `${id} ${verdict}: ${title}${remark && ` (${remark})`}${off}`;
}

async function showReport({ limits, hasFixtureFaults, text }: Report): Promise<void> {
  const others = limits.filter((limit) => limit !== "protect");
  const body = (
    <>
      <p>{t(limits.includes("protect") ? "checkFailed" : others.length > 0 ? "checkLimited" : "checkPassed")}</p>
      {others.length > 0 && bullets(others.map(describeLimit))}
      {hasFixtureFaults && <p>{t("checkFixtures")}</p>}
      <pre class="keyhole-report" lang="en">
        {text}
      </pre>
    </>
  );
  await ask({ title: t("check"), body, yes: t("close"), no: null });
}

export class SelfCheck {
  /** From 0 to 1 while it runs. */
  progress: number | null = null;
  /** What each player's browser last said of its own half, by the player's id. */
  readonly playersVerdicts = new Map<string, Verdicts>();

  constructor(
    private readonly tools: TransferTools,
    private readonly guard: Guard,
    private readonly redraw: () => void,
  ) {
    Hooks.on("userConnected", (user) => void this.playersVerdicts.delete(user.id!));
    onMessage(({ type, verdicts }, sender) => {
      if (type !== "checked") return;
      this.playersVerdicts.set(sender, verdictsIn(verdicts));
      redraw();
    });
  }

  readonly runAndReport = async (): Promise<void> => showReport(await this.run());

  readonly ifSafe: IfSafe = async (protect) => {
    const report = isCheckDue() ? await this.run() : null;
    if (!report?.limits.includes("protect")) await protect();
    if (report && report.limits.length > 0) await showReport(report);
  };

  private setProgress(progress: number | null): void {
    this.progress = progress;
    this.guard.refusesUnasked = progress !== null;
    this.redraw();
  }

  private async run(): Promise<Report> {
    const scratch = new ScratchScene(this.tools);
    const errors: string[] = [];
    const hook = Hooks.on("error", (...[, error]) => void errors.push(error.message));
    notify("info", t("checkStarted"));
    announce({ type: "check-again" });
    this.setProgress(0);
    const findings = await gather(scratch, (share) => this.setProgress(share)).finally(() => {
      Hooks.off("error", hook);
      this.setProgress(null);
    });
    findings.push(findingOnModules(errors));

    // The limits go first, so that a tab that is closed in between leaves the check due.
    await storeLimits(findings);
    const limits = limitsInForce();
    await game.settings.set(MODULE, "checked", limits.includes("protect") ? "" : allVersions());
    const { faults } = scratch.fixtures;
    const parts = [
      [allVersions(), navigator.userAgent],
      findings.sort((one, other) => Number(one.id.slice(1)) - Number(other.id.slice(1))).map(lineFor),
      faults.map((fault) => `Fixture fault, ${fault}`),
      ...players()
        .filter(({ active }) => active)
        .map(({ id, name }) => reportOn(name, this.playersVerdicts.get(id))),
    ];
    const text = parts.flatMap((lines) => (lines.length > 0 ? lines.join("\n") : [])).join("\n\n");
    return { limits, hasFixtureFaults: faults.length > 0, text };
  }
}
