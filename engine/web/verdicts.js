// Shows the engine's verdicts on a game's moves.
import { add, sideName, signed } from "./board.js";

/**
 * @typedef {import("./board.js").Shape} Shape
 * @typedef {import("./board.js").Scene} Scene
 * @typedef {object} Verdict  On one position, for the side to move. See docs/study.md.
 * @property {string} [move]  The one that was played.
 * @property {string} colour
 * @property {string} best
 * @property {number} score
 * @property {number} best_score
 * @property {number} loss
 * @property {number} chance
 * @property {number} best_chance
 * @property {number} gravity  0 unless the move is a mistake.
 * @property {boolean} exact
 * @property {string[]} pv
 * @property {{move: string, score: number}[]} candidates
 * @property {number[][]} steps  Of the best line: a move's cell, then each changed cell and its digit.
 * @property {number[][]} danger
 */

const PLOT = { left: 40, width: 430, top: 24, height: 116, whole: 480 };

/** @param {number} chance */
export function percent(chance) {
  return `${Math.round(100 * chance)}%`;
}

/** @param {Verdict} verdict */
export function playedPoint(verdict) {
  return (verdict.move ?? "").split("/")[0];
}

/** @param {Shape} shape @param {Verdict} verdict */
export function describe(shape, verdict) {
  const side = sideName(shape, verdict.colour === "black");
  /** @type {(score: number, chance: number) => string} */
  const worth = (score, chance) => `${signed(score)}${verdict.exact ? " exactly" : `, ${percent(chance)} to win`}`;
  const best = `${verdict.best} (${worth(verdict.best_score, verdict.best_chance)})`;
  if (!verdict.move) return `${side} to move. Best is ${best}.`;
  const played = `${side} plays ${playedPoint(verdict)} (${worth(verdict.score, verdict.chance)})`;
  if (verdict.loss < 0.05) return `${played}. Nothing is better.`;
  return `${played}${verdict.gravity ? ", a mistake" : ""}. Best is ${best}, by ${verdict.loss.toFixed(1)}.`;
}

/** The scene after some moves of the best line. @param {Scene} scene @param {Verdict} verdict @param {number} count */
export function sceneAlong(scene, verdict, count) {
  const cells = [...scene.cells], steps = verdict.steps.slice(0, count);
  for (const step of steps) for (let i = 1; i < step.length; i += 2) cells[step[i]] = `${step[i + 1]}`;
  const outlines = scene.outlines.filter(([, needed]) => !needed);
  return { cells: cells.join(""), outlines, last: -1, line: steps.map(([cell]) => cell) };
}

/**
 * A button for each move of the best line.
 * @param {Element} parent @param {Verdict | undefined} verdict @param {number} count @param {(count: number) => void} choose
 */
export function listLine(parent, verdict, count, choose) {
  parent.replaceChildren();
  verdict?.pv.slice(0, verdict.steps.length).forEach((move, i) => {
    add(parent, "button", { "aria-pressed": `${i < count}` }, move).addEventListener("click", () => choose(i + 1 === count ? 0 : i + 1));
  });
}

/** The positions before the mistakes, gravest first. @param {(Verdict | undefined)[]} verdicts */
export function mistakesOf(verdicts) {
  const gravity = (/** @type {number} */ i) => verdicts[i]?.gravity ?? 0;
  return [...verdicts.keys()].filter(gravity).sort((a, b) => gravity(b) - gravity(a));
}

/** The nearest mistake in a direction, or else `shown`. @param {(Verdict | undefined)[]} verdicts @param {number} shown @param {number} direction */
export function nextMistake(verdicts, shown, direction) {
  return mistakesOf(verdicts).filter((i) => (i - shown) * direction > 0).sort((a, b) => (a - b) * direction)[0] ?? shown;
}

/** @param {Element} parent @param {Shape} shape @param {(Verdict | undefined)[]} verdicts @param {(shown: number) => void} show */
export function listWorst(parent, shape, verdicts, show) {
  parent.replaceChildren();
  for (const i of mistakesOf(verdicts).slice(0, 5)) {
    const verdict = /** @type {Verdict} */ (verdicts[i]);
    const text = `${i + 1}. ${sideName(shape, verdict.colour === "black")} ${playedPoint(verdict)} ${signed(-verdict.loss)}`;
    add(parent, "button", { title: `${percent(verdict.best_chance)} to win became ${percent(verdict.chance)}` }, text).addEventListener("click", () => show(i));
  }
  if (!parent.children.length) parent.textContent = "None.";
}

/**
 * The first player's lead as a line, over their winning chance as a shade.
 * @param {HTMLElement} svg @param {Shape} shape @param {(Verdict | undefined)[]} verdicts @param {number} shown @param {(shown: number) => void} show
 */
export function drawGraph(svg, shape, verdicts, shown, show) {
  const known = verdicts.flatMap((verdict, i) => {
    const sign = verdict?.colour === "black" ? 1 : -1;
    return verdict ? [{ i, lead: sign * verdict.best_score, edge: sign * (2 * verdict.best_chance - 1), isMistake: verdict.gravity > 0 }] : [];
  });
  const top = Math.ceil(Math.max(4, ...known.map(({ lead }) => Math.abs(lead)))), span = Math.max(verdicts.length - 1, 1);
  const x = (/** @type {number} */ i) => PLOT.left + (PLOT.width * i) / span;
  const y = (/** @type {number} */ share) => PLOT.top + (PLOT.height * (1 - share)) / 2;
  svg.replaceChildren();
  svg.setAttribute("viewBox", `0 0 ${PLOT.whole} 150`);
  add(svg, "text", { x: PLOT.left, y: 15 }, `${sideName(shape, true)}'s lead (line) and winning chance (shade)`);
  const shade = known.map(({ i, edge }) => `${x(i)},${y(edge)}`).join(" ");
  if (known.length) add(svg, "polygon", { class: "chance", points: `${x(known[0].i)},${y(0)} ${shade} ${x(known[known.length - 1].i)},${y(0)}` });
  for (const share of [1, 0, -1]) {
    add(svg, "path", { d: `M${PLOT.left} ${y(share)}h${PLOT.width}`, stroke: share ? "#e4e8eb" : "#98a2ab" });
    add(svg, "text", { x: PLOT.left - 5, y: y(share) + 4, "text-anchor": "end" }, signed(share * top, 0));
  }
  add(svg, "polyline", { points: known.map(({ i, lead }) => `${x(i)},${y(lead / top)}`).join(" ") });
  for (const { i, lead } of known.filter(({ isMistake }) => isMistake)) add(svg, "circle", { cx: x(i), cy: y(lead / top), r: 3 });
  add(svg, "path", { d: `M${x(shown)} ${PLOT.top}v${PLOT.height}`, stroke: "#e69f00", "stroke-width": 2 });
  svg.onclick = (event) => {
    const box = svg.getBoundingClientRect(), at = ((event.clientX - box.left) * PLOT.whole) / box.width;
    show(Math.max(0, Math.min(verdicts.length - 1, Math.round(((at - PLOT.left) * span) / PLOT.width))));
  };
}
