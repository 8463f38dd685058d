// What sight adds to knowledge. Asked again about an unchanged view it must add nothing: it is also asked after
// events that the player cannot perceive, and any answer then would give those away.
import { TokenIndex } from "../perception/token-index.ts";
import { NO_CELLS, together } from "../perception/lit-cells.ts";
import { areIdentical } from "../perception/memo.ts";
import { picturesOver } from "../perception/pictures.ts";
import { viewsOf } from "../perception/sight.ts";
import { Doors } from "../truth/doors.ts";
import { isShownTo } from "../truth/parties.ts";
import { exitsOffered } from "../truth/stairs.ts";
import { isRevealed, type Floor, type Truth, type Stage } from "../truth/state.ts";
import { same } from "../../basics/same.ts";
import type { Token } from "../scene/model.ts";
import { confide, describeFloor, exploreSeen, forget, learnFog, learnWalls } from "./map.ts";
import { learnDoorsBySight } from "./doors.ts";
import { taughtTo, type KnowledgeEvent } from "../knowledge/events.ts";
import type { Lesson } from "../knowledge/lessons.ts";
import { learnLamps, learnTokens } from "./tokens.ts";
import { viewersOf, type Knowledge, type Viewer } from "../knowledge/state.ts";
import type { KnownFloor } from "../knowledge/known-floor.ts";

/** Says whose fog may advance in this tick, and is told whose did. */
export interface Pace {
  takeTurn(player: string): boolean;
  charge(player: string): void;
}

interface Vantage {
  readonly truth: Truth;
  readonly stage: Stage;
  readonly census: TokenIndex;
  readonly player: string;
  readonly known: Viewer;
}

const onLevel = (tokens: readonly Token[], level: string): Token[] => tokens.filter((token) => token.level === level);

/** For each chart, all that its last update followed from, and how many changes it had then had. */
const lastUpdates = new WeakMap<KnownFloor, readonly unknown[]>();

function* mapFloor({ truth, census, stage, player, known }: Vantage, floor: Floor): Generator<Lesson> {
  const { scene } = floor;
  const charted = known.floors.get(scene.level);
  if (charted === undefined) return;
  const [surroundings, party] = [census.on(scene.level), census.partyOf(player)];
  const [mappers, sensers] = [onLevel(party.mapped, scene.level), onLevel(party.sensed, scene.level)];
  const views = viewsOf(surroundings, mappers);
  const pictures = picturesOver(scene, { tokens: mappers, files: truth.files });
  const sources = [
    floor,
    stage.reveals,
    ...pictures,
    ...mappers,
    null,
    ...sensers,
    ...views.map((view) => view.cells()),
  ];
  if (areIdentical(lastUpdates.get(charted), [...sources, charted.confided, charted.changes.count])) return;

  const seen = views.map((view) => view.cells()).reduce(together, NO_CELLS);
  // Whoever is sensed through is mapped through too.
  const isPooled = sensers.length === mappers.length;
  yield* learnFog(
    charted,
    isPooled
      ? seen
      : viewsOf(surroundings, sensers)
          .map((view) => view.cells())
          .reduce(together, NO_CELLS),
  );
  const lit = isPooled ? charted.fog.lit : seen.lit;
  yield* exploreSeen(scene, charted, lit, pictures);
  if (scene.exploration === "none")
    yield* forget(scene, charted, charted.fog.explored.cells.without(lit).without(charted.confided));
  else yield* confide(charted, charted.confided.without(lit));
  yield* learnWalls(floor, charted, views);
  yield* learnDoorsBySight(new Doors(stage, floor, player), charted, views);
  lastUpdates.set(charted, [...sources, charted.confided, charted.changes.count]);
}

/** The view goes with a token of the player's own that comes to a floor. Otherwise it stays where they put it. */
function followOwnTokens({ known, stage }: Vantage, own: readonly Token[]): Lesson[] {
  const isAsItWas =
    own.length === Object.keys(known.ownLevels).length && own.every(({ id, level }) => known.ownLevels[id] === level);
  if (isAsItWas && known.inView !== null && stage.floors.has(known.inView.level)) return [];
  const alias = ({ id }: Token): number => known.tokenAliases.get(id) ?? Number.MAX_SAFE_INTEGER;
  const inOrder = own.toSorted((one, other) => alias(one) - alias(other));
  const ownLevels = Object.fromEntries(inOrder.map(({ id, level }) => [id, level]));
  const arrived = inOrder.find(({ id, level }) => known.ownLevels[id] !== level);
  const level = [arrived?.level, known.inView?.level, ...known.floors.keys()].find(
    (each) => each !== undefined && stage.floors.has(each),
  );
  if (level === undefined || (level === known.inView?.level && same(ownLevels, known.ownLevels))) return [];
  return [{ kind: "FloorLookedAt", level, ownLevels }];
}

/** A mask may have to wait its turn. Tokens are seen by rays, and never wait. */
function* advance(onlooker: Vantage, pace: Pace): Generator<Lesson> {
  const { census, player, known } = onlooker;
  const { floors } = census;
  const mappers = census.partyOf(player).mapped;
  for (const { scene } of floors) if (onLevel(mappers, scene.level).length > 0) yield* describeFloor(known, scene);
  if (!pace.takeTurn(player)) return;
  let hasAdvanced = false;
  for (const floor of floors) {
    for (const lesson of mapFloor(onlooker, floor)) {
      hasAdvanced = true;
      yield lesson;
    }
  }
  if (hasAdvanced) pace.charge(player);
}

function* look(onlooker: Vantage, pace: Pace): Generator<Lesson> {
  const { truth, stage, census, player, known } = onlooker;
  yield* advance(onlooker, pace);
  const own = census.partyOf(player).owned;
  if (isShownTo(stage, truth.players.get(player))) yield* followOwnTokens(onlooker, own);
  const level = known.inView?.level;
  if (level === undefined || !stage.floors.has(level)) return;

  const surroundings = census.on(level);
  const party = onLevel(census.partyOf(player).sensed, level);
  const views = viewsOf(surroundings, party);
  const isSeen = (token: Token): boolean => {
    const isShown = stage.reveals.length > 0 && isRevealed(stage, "token", token.id, player);
    for (const view of views) if (view.sees(token, isShown)) return true;
    return party.includes(token);
  };
  const inSight = surroundings.tokens.filter(isSeen);
  yield* learnTokens(truth, stage, player, known, inSight, party);
  yield* learnLamps(surroundings.scene, known, views, inSight);
  const ways = onLevel(own, level)
    .flatMap((token) =>
      exitsOffered(truth, stage, token).map(({ climb }, id) => ({
        entity: known.tokenAliases.get(token.id)!,
        id,
        climb,
      })),
    )
    .sort((one, other) => one.entity - other.entity);
  if (!same(ways, known.ways)) yield { kind: "WaysFound", ways };
}

/** Each event must be applied before the next is asked for. */
export function* learnBySight(
  truth: Truth,
  stage: Stage,
  knowledge: Knowledge,
  pace: Pace,
  census = new TokenIndex(truth, stage),
): Generator<KnowledgeEvent> {
  for (const [player, known] of viewersOf(knowledge, stage.id))
    yield* taughtTo(player, stage.id, look({ truth, stage, census, player, known }, pace));
}

/** One player's look, out of turn and free of charge. */
export function lookAgain(truth: Truth, stage: Stage, player: string, known: Viewer): Generator<Lesson> {
  const onlooker = { truth, stage, census: new TokenIndex(truth, stage), player, known };
  return look(onlooker, { takeTurn: () => true, charge() {} });
}
