import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { percent, pointOf, signed } from "../../shared/board";
import { drawGraph, mistakesOf, type Verdict } from "../../shared/verdicts";
import { attempt, snapshot } from "../state/game";
import { isChoice, isOnMainLine } from "../state/moves";
import { t } from "../state/settings";
import { mainMoves, reviews, shownTurn, verdicts } from "../state/thinking";
import { goToMistake, goToTurn } from "./keys";
import { Button, sideName } from "./parts";
import { along, verdict } from "./scene";

/** Forced passes have no number. */
function numberOf(turn: number): number {
  return mainMoves.value.slice(0, turn).filter(isChoice).length + 1;
}

function describe(judged: Verdict): string {
  const best = t(judged.exact ? "bestExactly" : "bestMove", { move: pointOf(judged.best), score: signed(judged.best_score), chance: percent(judged.best_chance) });
  if (!judged.move) return snapshot.value.position.result ? "" : best;
  const number = numberOf(shownTurn.value);
  const played = t("played", { number, side: sideName(judged.colour), move: pointOf(judged.move), score: signed(judged.score), chance: percent(judged.chance) });
  if (judged.gravity) return `${played} ${t("mistake")} ${best}`;
  return `${played} ${judged.loss < 0.05 ? t("nothingBetter") : best}`;
}

function Graph() {
  const svg = useRef<SVGSVGElement>(null);
  const title = t("graphTitle", { side: sideName("b") });
  const shown = isOnMainLine.value ? shownTurn.value : -1;
  const all = verdicts.value;
  useLayoutEffect(() => drawGraph(svg.current as SVGSVGElement, title, all, shown, (turn) => attempt(() => goToTurn(turn))));
  return <svg id="graph" class="graph" ref={svg} role="img" aria-label={title} />;
}

/** The game is reviewed for as long as this is open. */
export function ReviewPanel() {
  useLayoutEffect(() => void (reviews.value = true), []);
  useEffect(() => () => void (reviews.value = false), []);
  const judged = verdict.value;
  const all = verdicts.value;
  const done = all.filter(Boolean).length;
  const worst = mistakesOf(all).slice(0, 5).map((turn) => ({ turn, ...(all[turn] as Verdict) }));
  return (
    <>
      {done < all.length && <progress aria-label={t("reviewing")} value={done} max={all.length} />}
      <p id="verdict">{judged ? describe(judged) : t(isOnMainLine.value ? "reviewing" : "onlyMainLine")}</p>
      <Graph />
      <p>
        <Button name="previousMistake" press={() => goToMistake(-1)} />
        <Button name="nextMistake" press={() => goToMistake(1)} />
      </p>
      <h2>{t("bestLine")}</h2>
      <div id="line">
        {judged?.pv.slice(0, judged.steps.length).map((move, index) => (
          <button key={index} type="button" aria-pressed={index < along.value} onClick={() => (along.value = along.value === index + 1 ? 0 : index + 1)}>{move}</button>
        ))}
      </div>
      <h2>{t("worstMistakes")}</h2>
      <div id="worst">
        {worst.map(({ turn, colour, move, loss }) => (
          <button key={turn} type="button" onClick={() => attempt(() => goToTurn(turn))}>{numberOf(turn)}. {sideName(colour)} {pointOf(move)} {signed(-loss)}</button>
        ))}
        {!worst.length && t("none")}
      </div>
    </>
  );
}
