// The book, the explorer, and the ways into problems, drills and the editor.
import { useEffect, useLayoutEffect } from "preact/hooks";
import { percent, signed } from "../../shared/board";
import { changeEditor, editor, finishEditor, startEditor } from "../state/editor";
import { exercise, nextExercise, showAnswer, startDrill, startProblem, stopExercise, type Drill, type Problem } from "../state/exercises";
import { listGames } from "../state/files";
import { attempt, snapshot } from "../state/game";
import { isCordonsTurn, playPoint } from "../state/moves";
import { t, type Message } from "../state/settings";
import { looksUp, lookup } from "../state/thinking";
import { Button, Select, sideName } from "./parts";

const GRADES = [1, 2, 3, 4];

function MoveButton({ move, text = move }: { move: string; text?: string }) {
  return <button type="button" disabled={isCordonsTurn.value || !/\d/.test(move)} onClick={() => attempt(() => playPoint(move))}>{text}</button>;
}

function Explorer() {
  const moves = lookup.value?.explored.moves ?? [];
  if (!moves.length) return <p class="quiet">{lookup.value ? t("noOpenedGames") : "…"}</p>;
  return (
    <table id="explorer">
      <thead><tr><th>{t("move")}</th><th>{t("games")}</th><th>{t("moversScore")}</th></tr></thead>
      <tbody>
        {moves.map(({ move, games, wins, draws, losses }) => (
          <tr key={move}><td><MoveButton move={move} /></td><td>{games}</td><td>{wins + draws + losses ? percent((wins + draws / 2) / (wins + draws + losses)) : ""}</td></tr>
        ))}
      </tbody>
    </table>
  );
}

export function StudyPanel() {
  useLayoutEffect(() => {
    attempt(async () => {
      await listGames();
      lookup.value = undefined;
    });
    looksUp.value = true;
  }, []);
  useEffect(() => () => void (looksUp.value = false), []);
  const { game, sgf } = snapshot.value.game;
  const book = lookup.value?.book;
  return (
    <>
      <h2>{t("book")}</h2>
      <div id="book">
        {book?.map(({ move, score }) => <MoveButton key={move} move={move} text={`${move} ${signed(score)}`} />)}
        {!book?.length && <p class="quiet">{book ? t("outOfBook") : "…"}</p>}
      </div>
      <h2>{t("explorer")}</h2>
      <Explorer />
      <h2>{t("problems")}</h2>
      <div id="grades">
        {GRADES.map((grade) => <button key={grade} type="button" onClick={() => attempt(() => startProblem(game, grade))}>{t("grade", { grade })}</button>)}
      </div>
      <h2>{t("drill")}</h2>
      <p class="quiet">{t("drillHelp")}</p>
      <div id="drills">
        {(["b", "w"] as const).map((side) => <button key={side} type="button" onClick={() => attempt(() => startDrill(sgf, side))}>{sideName(side)}</button>)}
      </div>
      <h2>{t("position")}</h2>
      <Button name="edit" press={startEditor} />
    </>
  );
}

function describeProblem({ outcome, refutation = [] }: Problem): string {
  const messages: Record<string, Message> = { judging: "thinking", right: "right", wrong: "refuted", shown: "answerShown" };
  return t(outcome ? messages[outcome] : "findBest", { move: refutation[0], line: refutation.slice(1).join(" ") });
}

function describeDrill({ right, ended, expected }: Drill): string {
  if (ended) return t("lineEnded");
  return right ? t("findOwn") : t("repertoireHas", { moves: expected.split(" ").join(", ") });
}

export function ExercisePanel() {
  const now = exercise.value as Problem | Drill;
  const isDone = now.kind === "drill" ? now.ended : now.outcome === "right" || now.outcome === "shown";
  return (
    <section>
      <h2>{now.kind === "drill" ? t("drillTitle", { known: now.known, positions: now.positions }) : t("problemTitle", { number: now.number, grade: now.grade })}</h2>
      <p id="task" aria-live="polite">{now.kind === "drill" ? describeDrill(now) : describeProblem(now)}</p>
      <p>
        <Button name="showAnswer" press={showAnswer} disabled={isDone} />
        <Button name="next" press={nextExercise} main={isDone} />
        <Button name="backToGame" press={stopExercise} />
      </p>
    </section>
  );
}

export function EditorPanel() {
  const { stones, brush, mover } = editor.value as NonNullable<typeof editor.value>;
  return (
    <section>
      <h2>{t("edit")}</h2>
      <div class="fields">
        <Select id="brush" label="brush" value={brush} options={[[1, sideName("b")], [2, sideName("w")], [0, t("eraser")]]} change={(value) => changeEditor({ brush: Number(value) })} />
        <Select id="mover" label="firstMover" value={mover} options={[["b", sideName("b")], ["w", sideName("w")]]} change={(value) => changeEditor({ mover: value === "b" ? "b" : "w" })} />
      </div>
      <p>
        <Button name="done" main press={finishEditor} />
        <Button name="clear" press={() => changeEditor({ stones: stones.map(() => 0) })} />
        <Button name="cancel" press={() => (editor.value = undefined)} />
      </p>
    </section>
  );
}
