// Notices tell the keeper that a token has entered a region whose behaviour only Foundry can carry out.
import { isIn } from "../scene/model.ts";
import type { Truth } from "./state.ts";

const NOTICES_KEPT = 20;

export interface RegionEntered {
  readonly kind: "RegionEntered";
  readonly stage: string;
  readonly token: string;
  readonly region: string;
  readonly triggers: readonly string[];
  /** A teleport to a scene that is not protected: the id of the region here, and the UUID of the one there. */
  readonly crossing: { readonly from: string; readonly to: string } | null;
}

/** A token has one crossing at most, or it would arrive twice. */
export function noteEntry(truth: Truth, { stage: protection, token, region, triggers, crossing }: RegionEntered): void {
  const others = truth.notices.filter(
    (each) => !crossing || each.from === undefined || each.protection !== protection || each.token !== token,
  );
  const notice = { id: ++truth.noticesMade, protection, token, region, triggers };
  const all = [...others, { ...notice, ...(crossing && { from: crossing.from, destination: crossing.to }) }];
  // A crossing is yet to be done, so newer notices never push it out.
  truth.notices = all.filter((each, index) => "from" in each || index >= all.length - NOTICES_KEPT);
}

/** One that no keeper's browser has taken ends when its token leaves the region. */
export function dropStaleCrossings(truth: Truth): void {
  const current = truth.notices.filter(({ protection, token: id, from }) => {
    if (from === undefined) return true;
    const stage = truth.stages.get(protection);
    const token = stage?.tokens.get(id);
    const region = token && stage?.floors.get(token.level)?.scene.regions.find((each) => each.id === from);
    return region !== undefined && isIn(region, token!.at, token!.elevation);
  });
  if (current.length < truth.notices.length) truth.notices = current;
}
