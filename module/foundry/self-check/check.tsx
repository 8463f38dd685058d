// "Check this Foundry". Keyhole's tests cannot run in Foundry, so it tries its assumptions there before it moves a scene.
import { MODULE } from "../basics/settings.ts";
import { notify, t } from "../basics/text.ts";
import type { Keeper } from "../keeper/keeper.ts";
import { players, viewedSceneId } from "../platform/documents.ts";
import { announce } from "../platform/socket/messages.ts";
import { ask } from "../ui/dialogs.tsx";
import { Failure, messageOf, NotChecked, withTimeout } from "./assertions.ts";
import { ASSUMPTIONS, type Assumption } from "./assumptions.ts";
import { allVersions, describeLimit, limitsFrom, limitsInForce, storeLimits, type Limit } from "./limits.ts";
import { reportOn } from "./player-verdicts.ts";
import { ScratchScene } from "./scratch-scene.ts";

const TIMEOUT_MS = 60_000;

interface Finding extends Pick<Assumption, "id" | "title"> {
  readonly verdict: "pass" | "FAIL" | "not checked";
  readonly remark: string;
  readonly limits: readonly Limit[];
}

export interface Report {
  readonly limits: readonly Limit[];
  readonly hasFixtureFaults: boolean;
  readonly text: string;
}

export const isCheckDue = (): boolean => game.settings.get(MODULE, "checked") !== allVersions();

async function runOne(assumption: Assumption, scratch: ScratchScene): Promise<Finding> {
  const { id, title, supports } = assumption;
  try {
    if (assumption !== ASSUMPTIONS[0] && !scratch.isProtected) throw new NotChecked("no scratch scene is protected");
    const remark = (await withTimeout(TIMEOUT_MS, assumption.check(scratch))) ?? "";
    return { id, title, verdict: "pass", remark, limits: [] };
  } catch (error) {
    const remark = messageOf(error);
    // What an earlier check found stands until it has been tried again.
    if (error instanceof NotChecked) return { id, title, verdict: "not checked", remark, limits: limitsFrom(id) };
    const limits = error instanceof Failure ? [...new Set(error.limits)] : supports;
    return { id, title, verdict: "FAIL", remark, limits };
  }
}

async function gather(scratch: ScratchScene): Promise<Finding[]> {
  const { keeper } = scratch;
  const viewed = viewedSceneId();
  const findings: Finding[] = [];
  await scratch.remove();
  try {
    await scratch.create();
    for (const assumption of ASSUMPTIONS) {
      keeper.checking = findings.length / ASSUMPTIONS.length;
      keeper.changed();
      findings.push(await runOne(assumption, scratch));
    }
  } finally {
    if (viewed !== undefined) await game.scenes.get(viewed)?.view();
    await scratch.remove();
  }
  return findings;
}

function findingOnModules(errors: readonly string[]): Finding {
  const others = game.modules
    .filter(({ id, active }) => active && id !== MODULE)
    .map(({ id, version }) => `${id} ${version}`);
  return {
    id: "R14",
    title: "Other modules put up with all this",
    verdict: errors.length > 0 ? "FAIL" : "pass",
    remark: [`active: ${others.join(", ") || "none"}`, ...new Set(errors)].join("; "),
    limits: [],
  };
}

function lineFor({ id, verdict, title, remark, limits }: Finding): string {
  const off = limits.length > 0 ? ` [off: ${limits.join(", ")}]` : "";
  return `${id} ${verdict}: ${title}${remark && ` (${remark})`}${off}`;
}

export async function runCheck(keeper: Keeper): Promise<Report> {
  const scratch = new ScratchScene(keeper);
  const errors: string[] = [];
  const hook = Hooks.on("error", (...[, error]) => void errors.push(error.message));
  notify("info", t("checkStarted"));
  announce({ type: "check-again" });
  [keeper.checking, keeper.guard.refusesUnasked] = [0, true];
  const findings = await gather(scratch).finally(() => {
    Hooks.off("error", hook);
    [keeper.checking, keeper.guard.refusesUnasked] = [null, false];
    keeper.changed();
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
      .map(({ id, name }) => reportOn(name, keeper.playerChecks.get(id))),
  ];
  const text = parts.flatMap((lines) => (lines.length > 0 ? lines.join("\n") : [])).join("\n\n");
  return { limits, hasFixtureFaults: faults.length > 0, text };
}

export async function showReport({ limits, hasFixtureFaults, text }: Report): Promise<void> {
  const others = limits.filter((limit) => limit !== "protect");
  const body = (
    <>
      <p>{t(limits.includes("protect") ? "checkFailed" : others.length > 0 ? "checkLimited" : "checkPassed")}</p>
      {others.length > 0 && (
        <ul>
          {others.map((limit) => (
            <li>{describeLimit(limit)}</li>
          ))}
        </ul>
      )}
      {hasFixtureFaults && <p>{t("checkFixtures")}</p>}
      <pre class="keyhole-report" lang="en">
        {text}
      </pre>
    </>
  );
  await ask({ title: t("check"), body, yes: t("close") });
}
