// The engine's verdicts on a game's moves, and their graph.
import { add, signed, type Scene } from "./board";

/** On one position, for the side to move. See docs/study.md. */
export interface Verdict {
  /** The one that was played. */
  move?: string;
  colour: "black" | "white";
  best: string;
  score: number;
  best_score: number;
  loss: number;
  chance: number;
  best_chance: number;
  /** 0 unless the move is a mistake. */
  gravity: number;
  exact: boolean;
  pv: string[];
  candidates: { move: string; score: number }[];
  /** Of the best line: a move's cell, then each changed cell and its digit. */
  steps: number[][];
  danger: number[][];
}

/** By turn. Those that have not been judged yet are missing. */
export type Verdicts = (Verdict | undefined)[];

const PLOT = { left: 40, width: 430, top: 24, height: 116, whole: 480 };

/** The scene after some moves of the best line. */
export function sceneAlong(scene: Scene, verdict: Verdict, count: number): Scene {
  const cells = [...scene.cells];
  const steps = verdict.steps.slice(0, count);
  for (const step of steps) for (let i = 1; i < step.length; i += 2) cells[step[i]] = `${step[i + 1]}`;
  const outlines = scene.outlines.filter(([, needed]) => !needed);
  return { cells: cells.join(""), outlines, last: -1, line: steps.map(([cell]) => cell) };
}

/** The turns of the mistakes, gravest first. */
export function mistakesOf(verdicts: Verdicts): number[] {
  const gravity = (turn: number) => verdicts[turn]?.gravity ?? 0;
  return [...verdicts.keys()].filter(gravity).sort((a, b) => gravity(b) - gravity(a));
}

/** The nearest mistake in a direction, or else `shown`. */
export function nextMistake(verdicts: Verdicts, shown: number, direction: number): number {
  return mistakesOf(verdicts).filter((turn) => (turn - shown) * direction > 0).sort((a, b) => (a - b) * direction)[0] ?? shown;
}

/** The first player's lead as a line, over their winning chance as a shade. */
export function drawGraph(svg: SVGSVGElement, title: string, verdicts: Verdicts, shown: number, show: (turn: number) => void): void {
  const known = verdicts.flatMap((verdict, turn) => {
    const sign = verdict?.colour === "black" ? 1 : -1;
    return verdict ? [{ turn, lead: sign * verdict.best_score, edge: sign * (2 * verdict.best_chance - 1), isMistake: verdict.gravity > 0 }] : [];
  });
  const top = Math.ceil(Math.max(4, ...known.map(({ lead }) => Math.abs(lead))));
  const span = Math.max(verdicts.length - 1, 1);
  const x = (turn: number) => PLOT.left + (PLOT.width * turn) / span;
  const y = (share: number) => PLOT.top + (PLOT.height * (1 - share)) / 2;
  svg.replaceChildren();
  svg.setAttribute("viewBox", `0 0 ${PLOT.whole} 150`);
  add(svg, "text", { x: PLOT.left, y: 15 }, title);
  const shade = known.map(({ turn, edge }) => `${x(turn)},${y(edge)}`).join(" ");
  if (known.length) add(svg, "polygon", { class: "chance", points: `${x(known[0].turn)},${y(0)} ${shade} ${x(known[known.length - 1].turn)},${y(0)}` });
  for (const share of [1, 0, -1]) {
    add(svg, "path", { class: "rule", d: `M${PLOT.left} ${y(share)}h${PLOT.width}` });
    add(svg, "text", { x: PLOT.left - 5, y: y(share) + 4, "text-anchor": "end" }, signed(share * top, 0));
  }
  add(svg, "polyline", { points: known.map(({ turn, lead }) => `${x(turn)},${y(lead / top)}`).join(" ") });
  for (const { turn, lead } of known.filter(({ isMistake }) => isMistake)) add(svg, "circle", { cx: x(turn), cy: y(lead / top), r: 3 });
  if (shown >= 0) add(svg, "path", { class: "shown", d: `M${x(shown)} ${PLOT.top}v${PLOT.height}` });
  svg.onclick = (event) => {
    const box = svg.getBoundingClientRect();
    const at = ((event.clientX - box.left) * PLOT.whole) / box.width;
    show(Math.max(0, Math.min(verdicts.length - 1, Math.round(((at - PLOT.left) * span) / PLOT.width))));
  };
}
