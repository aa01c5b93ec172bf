// Who plays, whose turn it is, and why the game ended.
import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import type { Side } from "../engine/gtp";
import { loading } from "../engine/searcher";
import { snapshot } from "../state/game";
import { isCordonsTurn, runningClock, secondsLeft } from "../state/moves";
import { t, type Message } from "../state/settings";
import { engineFault, wantsMove } from "../state/thinking";
import { Button, sideName } from "./parts";

function Clock({ side }: { side: Side }) {
  const ticks = useSignal(0);
  useEffect(() => {
    const timer = setInterval(() => ticks.value++, 250);
    return () => clearInterval(timer);
  }, []);
  void ticks.value;
  const seconds = Math.ceil(Math.max(secondsLeft(side), 0));
  return <time class={runningClock.value === side ? "running" : undefined}>{Math.floor(seconds / 60)}:{`${seconds % 60}`.padStart(2, "0")}</time>;
}

function Player({ side }: { side: Side }) {
  const { game, position, isExercise } = snapshot.value;
  const role = game.person.includes(side) ? t("you") : t("cordonAt", { level: game.level });
  const name = (side === "b" ? game.black : game.white) || (game.person === "bw" || isExercise ? sideName(side) : role);
  return (
    <div class={!position.result && position.next === side ? "player moves" : "player"}>
      <i class={side} />
      <span id={`name-${side}`}>{name}</span>
      {game.clock && <Clock side={side} />}
      <b id={`tally-${side}`}>{position.tally["bw".indexOf(side)]}</b>
    </div>
  );
}

function whyItEnded(): Message {
  const { baize, moves, cells } = snapshot.value.position;
  if (baize) return cells.includes("0") ? "noMoves" : "boardFull";
  const last = moves.at(-1) ?? "";
  if (last.endsWith("ground")) return "grounded";
  return last.endsWith("pass") ? "bothPassed" : "boardFull";
}

/** The engine gives the margin, and this names the parts that it is made of. */
function explainCount(): string {
  const { baize, tally, margin, komi, ending, moves } = snapshot.value.position;
  const rest = margin - (tally[0] - tally[1]) + (baize ? 0 : komi);
  const restName = baize ? "emptySquares" : ending === "pass" ? "territory" : "looseDots";
  return [
    t(whyItEnded(), { side: sideName(moves.at(-1) ?? "b") }),
    t(baize ? "discCount" : "captureCount", { first: tally[0], second: tally[1] }),
    rest !== 0 && t(restName, { side: sideName(rest > 0 ? "b" : "w"), points: Math.abs(rest) }),
    !baize && komi !== 0 && t("komiCount", { side: sideName("w"), komi }),
  ].filter(Boolean).join(" ");
}

function describeResult(result: string): string {
  const [winner, how] = result.split("+");
  const reasons: Record<string, Message> = { R: "winsByResignation", T: "winsOnTime", F: "winsByForfeit" };
  if (how in reasons) return t(reasons[how], { side: sideName(winner) });
  return `${how ? t("winsBy", { side: sideName(winner), margin: how }) : t("draw")} ${explainCount()}`;
}

function describeTurn(): string {
  const { game, position, node } = snapshot.value;
  const last = position.moves.at(-1) ?? "";
  const passer = position.must_pass ? "wb"["bw".indexOf(position.next)] : last.endsWith("pass") && last[0];
  const pass = passer ? `${t(position.baize ? "mustPass" : "passed", { side: sideName(passer) })} ` : "";
  if (isCordonsTurn.value || wantsMove.value) return pass + t(loading.value.includes(game.game) ? "loading" : "thinking");
  return pass + t(game.person === position.next && !node.children.length ? "yourTurn" : "toMove", { side: sideName(position.next) });
}

function describeRules(): string {
  const { position, game } = snapshot.value;
  const dots = `${t("dots")} ${position.width}×${position.height} · ${t(position.ending === "pass" ? "polishRules" : "russianRules")}`;
  return [
    position.baize ? t("reversi") : dots,
    !position.baize && position.komi !== 0 && `${t("komi")} ${position.komi}`,
    position.opening,
    game.result && `${t("result")} ${game.result}`,
  ].filter(Boolean).join(" · ");
}

export function Status() {
  const { position, isExercise } = snapshot.value;
  return (
    <>
      <div class={position.baize ? "players discs" : "players dots"}><Player side="b" /><Player side="w" /></div>
      <p id="status" aria-live="polite">{position.result ? describeResult(position.result) : describeTurn()}</p>
      {engineFault.value && !isExercise && (
        <p role="alert" class="mistake">{t("engineFailed", { cause: engineFault.value })} <Button name="retry" press={() => (engineFault.value = "")} /></p>
      )}
      <p id="about" class="quiet">{describeRules()}</p>
    </>
  );
}
