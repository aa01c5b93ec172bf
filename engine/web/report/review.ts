import { cellOf, drawBoard, percent, pointOf, signed, type Scene, type Shape } from "../shared/board";
import { drawGraph, mistakesOf, nextMistake, sceneAlong, type Verdict } from "../shared/verdicts";
import { addButton, addRow, bindKeys, byId, sideName } from "./page";

type Frame = Verdict & Scene & { comment?: string };

interface Review extends Shape {
  black: string;
  white: string;
  opening: string;
  result: string;
  comment: string;
  over: boolean;
  moves: Frame[];
  final: Frame;
}

function describe(shape: Shape, verdict: Verdict): string {
  const side = sideName(shape, verdict.colour);
  const worth = (score: number, chance: number) => `${signed(score)}${verdict.exact ? " exactly" : `, ${percent(chance)} to win`}`;
  const best = `${verdict.best} (${worth(verdict.best_score, verdict.best_chance)})`;
  if (!verdict.move) return `${side} to move. Best is ${best}.`;
  const played = `${side} plays ${pointOf(verdict.move)} (${worth(verdict.score, verdict.chance)})`;
  if (verdict.loss < 0.05 && !verdict.gravity) return `${played}. Nothing is better.`;
  return `${played}${verdict.gravity ? ", a mistake" : ""}. Best is ${best}, by ${verdict.loss.toFixed(1)}.`;
}

function listMoves(review: Review, show: (turn: number) => void) {
  review.moves.forEach((frame, turn) => {
    const score = frame.exact ? `=${signed(frame.score, 0)}` : signed(frame.score);
    const loss = frame.loss >= 0.05 ? [frame.best, frame.loss.toFixed(1)] : ["", ""];
    addRow(byId("moves"), [turn + 1, sideName(review, frame.colour), pointOf(frame.move), score, percent(frame.chance), ...loss], frame.gravity > 0, () => show(turn));
  });
  for (const turn of mistakesOf(review.moves).slice(0, 5)) {
    const frame = review.moves[turn];
    const title = `${percent(frame.best_chance)} to win became ${percent(frame.chance)}`;
    addButton(byId("worst"), `${turn + 1}. ${sideName(review, frame.colour)} ${pointOf(frame.move)} ${signed(-frame.loss)}`, () => show(turn), { title });
  }
  if (!byId("worst").children.length) byId("worst").textContent = "None.";
}

export function showReview(review: Review): void {
  const frames = [...review.moves, review.final];
  let shown = 0;
  let lineLength = 0;

  /** Shows the position after `made` moves, and `along` moves of its best line. */
  function show(made: number, along = 0) {
    shown = Math.max(0, Math.min(made, frames.length - 1));
    const frame = frames[shown];
    lineLength = Math.max(0, Math.min(along, frame.steps.length));
    drawBoard(byId("board"), review, lineLength ? sceneAlong(frame, frame, lineLength) : { ...frame, ringed: cellOf(review, pointOf(frame.move)) });
    const title = `${sideName(review, "black")}'s lead (line) and winning chance (shade)`;
    drawGraph(document.querySelector("#graph") as SVGSVGElement, title, frames, shown, show);
    byId("line").replaceChildren();
    frame.pv.slice(0, frame.steps.length).forEach((move, i) => {
      addButton(byId("line"), move, () => show(shown, i + 1 === lineLength ? 0 : i + 1), { "aria-pressed": `${i < lineLength}` });
    });
    byId("verdict").textContent = review.over && !frame.move ? `The game is over: ${review.result}.` : `Move ${shown + 1}: ${describe(review, frame)}`;
    byId("comment").textContent = frames[shown - 1]?.comment ?? "";
    const rows = [...byId("moves").children] as HTMLElement[];
    rows.forEach((row, turn) => row.classList.toggle("current", turn === shown));
    byId("scroller").scrollTop = ((rows[shown] ?? rows.at(-1))?.offsetTop ?? 0) - 110;
  }

  document.title = byId("title").textContent = `${review.black || "Black"} against ${review.white || "White"}`;
  const game = review.baize ? "Reversi" : `Dots, ${review.width}×${review.height}`;
  byId("about").textContent = [game, review.opening, review.result, review.comment].filter(Boolean).join(" · ");
  byId("dots-legend").hidden = review.baize;
  listMoves(review, show);
  bindKeys({
    Home: () => show(0),
    End: () => show(frames.length),
    ArrowLeft: () => show(shown - 1),
    ArrowRight: () => show(shown + 1),
    ArrowUp: () => show(shown, lineLength - 1),
    ArrowDown: () => show(shown, lineLength + 1),
    p: () => show(nextMistake(frames, shown, -1)),
    n: () => show(nextMistake(frames, shown, 1)),
  });
  show(Number(location.hash.slice(1)) || 0);
}
