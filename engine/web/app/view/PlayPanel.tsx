import { percent, pointOf, signed } from "../../shared/board";
import { dialog } from "../state/files";
import { commit, snapshot } from "../state/game";
import type { StoredGame } from "../state/library";
import { alwaysAsks, closeChains, closing, isCordonsTurn, play } from "../state/moves";
import { t } from "../state/settings";
import { analyses, askForHint, showsThreats, wantsMove } from "../state/thinking";
import { Button, LEVELS, personOptions, Select, Toggle } from "./parts";
import { shownAnalysis } from "./scene";

export function ChainsPanel() {
  const { point, chains } = closing.value as NonNullable<typeof closing.value>;
  const flip = (index: number) => (closing.value = { point, chains: chains.with(index, { ...chains[index], isChosen: !chains[index].isChosen }) });
  return (
    <section id="chains">
      <h2>{t("whichChains", { point })}</h2>
      {chains.map((chain, index) => (
        <label class="check" key={index}>
          <input type="checkbox" checked={chain.isChosen} onChange={() => flip(index)} />
          <span>{t("chainWorth", { point: chain.points[0], prey: chain.prey, cost: chain.free / 2 })} {t(chain.isThreatened ? "chainThreatened" : "chainSafe")}</span>
        </label>
      ))}
      <p><Button name="makeMove" main press={closeChains} /><Button name="cancel" press={() => (closing.value = undefined)} /></p>
    </section>
  );
}

export function AnalysisLine() {
  const best = shownAnalysis.value?.moves[0];
  if (!best) return null;
  const values = { move: pointOf(best.move), score: signed(best.score), chance: percent(best.chance) };
  return <p id="analysis">{t(best.exact ? "bestExactly" : "bestMove", values)} <span class="quiet">{best.pv.slice(0, 8).join(" ")}</span></p>;
}

function endGame() {
  const { ending, wins_by_grounding: wins } = snapshot.value.position;
  if (ending === "ground" && !wins) dialog.value = "ground";
  else play(ending);
}

export function PlayPanel() {
  const { game, position } = snapshot.value;
  const isOver = Boolean(position.result);
  return (
    <>
      <p>
        <Button name="hint" press={askForHint} disabled={isOver} />
        <Toggle name="analyse" state={analyses} />
        {!position.baize && <Toggle name="threats" state={showsThreats} />}
        <Button name="go" press={() => (wantsMove.value = true)} disabled={isOver || isCordonsTurn.value} />
        {position.ending && <Button name={position.ending} press={endGame} main={position.wins_by_grounding && !isOver} disabled={isOver || isCordonsTurn.value} />}
        <Button name="resign" press={() => (dialog.value = "resign")} disabled={isOver} />
      </p>
      <div class="fields">
        <Select id="person" label="youPlay" value={game.person} options={personOptions(position.baize)} change={(person) => commit({ person: person as StoredGame["person"] })} />
        <Select id="level" label="level" value={game.level} options={LEVELS} change={(level) => commit({ level: Number(level) })} />
      </div>
      {position.ending === "pass" && (
        <label class="check"><input id="always-ask" type="checkbox" checked={alwaysAsks.value} onChange={() => (alwaysAsks.value = !alwaysAsks.value)} /><span>{t("alwaysAsk")}</span></label>
      )}
      <p class="quiet">{t("scoresHelp")} {position.ending && t(position.ending === "pass" ? "polishHelp" : "russianHelp")} <span class="for-keys">{t("keysHelp")}</span></p>
    </>
  );
}
