import type { JSX } from "preact";
import {
  HALVING_DISTANCE,
  MATERIALS,
  type Material,
  type MaterialFlags,
} from "../../../../schemas/foundry-data/materials.ts";
import { CUES } from "../../../../schemas/wire/cues.ts";
import { MODULE } from "../../basics/settings.ts";
import { locale, t } from "../../basics/text.ts";
import type { WallData } from "../../platform/wall-sheets.ts";
import { flagsOf, guessFor, passesWhole, percentByMaterial, type Sense } from "./permeability.ts";

type Flag = keyof MaterialFlags;

/** The controls that the keeper has touched, as they read now. */
export type Edits = Partial<Record<Flag, string>>;

interface Props {
  /** Unique in the page, since several sheets may be open. */
  readonly id: string;
  readonly walls: readonly WallData[];
  readonly edits: Edits;
  readonly onEdit: (flag: Flag, value: string) => void;
}

const DIFFERS = "differs";
const shared = <Value,>(values: readonly Value[]): Value | typeof DIFFERS =>
  new Set(values).size === 1 ? values[0]! : DIFFERS;

const nameOf = (material: Material): string => t(`wallOf_${material}`);

function withEdits(wall: WallData, edits: Edits): WallData {
  const changes = Object.entries(edits).map(([flag, text]) => [flag, flag === "material" ? text : parseFloat(text)]);
  return { ...wall, flags: { keyhole: { ...flagsOf(wall), ...(Object.fromEntries(changes) as MaterialFlags) } } };
}

function automaticLabel(walls: readonly WallData[]): string {
  const guess = shared(walls.map(guessFor));
  if (guess === DIFFERS) return t("wallGuessedEach");
  return guess === "disguised" ? t("wallDisguised") : t("wallGuessed", { material: nameOf(guess) });
}

function placeholderOf(walls: readonly WallData[], sense: Sense): string {
  if (shared(walls.map((wall) => flagsOf(wall)[sense])) === DIFFERS) return t("wallDiffers");
  const percent = shared(walls.map((wall) => (passesWhole(wall, sense) ? 100 : percentByMaterial(wall, sense))));
  if (percent === DIFFERS) return t("wallDiffers");
  return percent === "disguised" ? t("wallAsRound") : percent.toLocaleString(locale(), { maximumSignificantDigits: 3 });
}

function soundHint(walls: readonly WallData[]): string {
  if (walls.every((wall) => passesWhole(wall, "acoustic"))) return t("wallSoundWhole");
  const percentOf = (wall: WallData): number | "disguised" =>
    passesWhole(wall, "acoustic") ? 100 : (flagsOf(wall).acoustic ?? percentByMaterial(wall, "acoustic"));
  const percent = shared(walls.map(percentOf));
  const scale = t("wallSoundHint", { ...CUES, halving: HALVING_DISTANCE });
  if (typeof percent !== "number") return scale;
  if (percent <= 0) return `${t("wallSoundStopped")} ${scale}`;
  const squares = HALVING_DISTANCE * Math.log2(100 / Math.min(percent, 100));
  return `${t("wallSoundLoss", { count: Number(squares.toFixed(1)) })} ${scale}`;
}

const lightHint = (walls: readonly WallData[]): string =>
  t(walls.every((wall) => passesWhole(wall, "optic")) ? "wallLightWhole" : "wallLightHint");

export function MaterialFields({ id, walls: stored, edits, onEdit }: Props): JSX.Element {
  const walls = stored.map((wall) => withEdits(wall, edits));
  const valueOf = (flag: Flag): string => edits[flag] ?? String(shared(walls.map((wall) => flagsOf(wall)[flag] ?? "")));
  const control = (flag: Flag): { id: string; name: string | undefined; onInput: (event: Event) => void } => ({
    id: `${id}-${flag}`,
    // Foundry saves every named control to every wall, so a control has no name until it is touched.
    name: flag in edits ? `flags.${MODULE}.${flag}` : undefined,
    onInput: ({ target }) => onEdit(flag, (target as HTMLInputElement).value),
  });
  const percentage = (sense: Sense, label: string, hint: string): JSX.Element => (
    <div class="form-group">
      <label for={`${id}-${sense}`}>{label}</label>
      <div class="form-fields">
        <input
          {...control(sense)}
          aria-describedby={`${id}-${sense}-hint`}
          type="number"
          min={0}
          max={100}
          step="any"
          value={valueOf(sense) === DIFFERS ? "" : valueOf(sense)}
          placeholder={placeholderOf(walls, sense)}
        />
      </div>
      <p class="hint" id={`${id}-${sense}-hint`}>
        {hint}
      </p>
    </div>
  );

  return (
    <>
      <legend>{t("wallLegend")}</legend>
      <div class="form-group">
        <label for={`${id}-material`}>{t("wallMaterial")}</label>
        <div class="form-fields">
          <select {...control("material")} value={valueOf("material")}>
            {valueOf("material") === DIFFERS && (
              <option value={DIFFERS} disabled>
                {t("wallDiffers")}
              </option>
            )}
            <option value="">{automaticLabel(walls)}</option>
            {(Object.keys(MATERIALS) as Material[]).map((material) => (
              <option key={material} value={material}>
                {nameOf(material)}
              </option>
            ))}
          </select>
        </div>
        {walls.length > 1 && <p class="hint">{t("wallMaterialOfMany", { count: walls.length })}</p>}
      </div>
      {percentage("acoustic", t("wallAcoustic"), soundHint(walls))}
      {percentage("optic", t("wallOptic"), lightHint(walls))}
      <p class="hint">{t("wallHint")}</p>
    </>
  );
}
