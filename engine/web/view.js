// Shows the page's state. It changes nothing.
import { byId, cellOf, drawBoard, nameOf, sideName, signed } from "./board.js";
import { describe, drawGraph, listLine, listWorst, percent, playedPoint, sceneAlong } from "./verdicts.js";

/**
 * @typedef {object} State
 * @property {import("./game.js").Game} game
 * @property {string} person  The colours that the person plays: "b", "w" or "bw".
 * @property {number} cursor  The cell picked by keys or by a first tap, or -1.
 * @property {boolean} analyses
 * @property {boolean} zoomed
 * @property {string} busy  What the engine is doing.
 * @property {ReturnType<import("./gtp.js").readAnalysis>} [analysis]
 * @property {(import("./verdicts.js").Verdict | undefined)[]} [verdicts]  By position, in a review.
 * @property {number} along  The moves of a verdict's best line that are shown.
 */

const ZOOMED_CELL_PIXELS = 30, LEAST_DANGER = 0.1;

/** @param {State} state @returns {import("./board.js").Scene} */
function sceneOf({ game: { position, shown }, analysis, verdicts, along, cursor, busy, person }) {
  const verdict = verdicts?.[shown], legal = position.baize && !(busy && !person.includes(position.mover)) ? position.legal : [];
  if (verdict && along) return sceneAlong(position, verdict, along);
  if (!analysis) return { ...position, legal, candidates: verdict?.candidates, danger: verdict?.danger, ringed: cursor < 0 && verdict ? cellOf(position, playedPoint(verdict)) : cursor };
  const danger = analysis.ownership.map((owned, cell) => {
    const stone = " bw"[Number(position.cells[cell])]?.trim();
    return [cell, stone ? (1 - (stone === position.mover ? owned : -owned)) / 2 : 0];
  });
  return { ...position, legal, candidates: analysis.lines, danger: danger.filter(([, chance]) => chance >= LEAST_DANGER), ringed: cursor };
}

/** @param {State} state */
function statusOf({ game: { position }, busy, person }) {
  const [, winner, margin] = /^([BW])\+(.*)/.exec(position.result) ?? [];
  if (winner) return `${sideName(position, winner === "B")} wins by ${margin === "R" ? "resignation" : margin}.`;
  if (position.result) return "A draw.";
  const turn = person === position.mover ? "Your move" : `${sideName(position, position.mover === "b")} to move`;
  return busy || `${turn}.${position.wins_by_grounding ? " Grounding wins now." : ""}`;
}

/** @param {State} state @param {(shown: number) => void} goTo @param {(along: number) => void} follow */
function showReview({ game: { position, shown }, verdicts, along }, goTo, follow) {
  byId("review-panel").hidden = !verdicts;
  if (!verdicts) return;
  const verdict = verdicts[shown], done = verdicts.filter(Boolean).length;
  byId("reviewing").hidden = done === verdicts.length;
  byId("reviewing").setAttribute("value", `${done / verdicts.length}`);
  byId("verdict").textContent = position.result ? "The end of the game." : verdict ? `Move ${shown + 1}: ${describe(position, verdict)}` : "This move is not reviewed yet.";
  drawGraph(byId("graph"), position, verdicts, shown, goTo);
  listLine(byId("line"), verdict, along, follow);
  listWorst(byId("worst"), position, verdicts, goTo);
}

/** @param {State} state @param {(shown: number) => void} goTo @param {(along: number) => void} follow */
export function show(state, goTo, follow) {
  const { game, analysis, cursor } = state, { position } = game, isOver = Boolean(position.result);
  const enable = (/** @type {boolean} */ on, /** @type {string[]} */ ...ids) => ids.forEach((id) => byId(id).toggleAttribute("disabled", !on));
  document.body.classList.toggle("dots", !position.baize);
  byId("frame").classList.toggle("zoomed", state.zoomed && !position.baize);
  byId("frame").style.setProperty("--zoomed-width", `${ZOOMED_CELL_PIXELS * (position.width + 1)}px`);
  drawBoard(byId("board"), position, sceneOf(state));
  ["b", "w"].forEach((colour, i) => {
    const name = game.names[i] || (state.person === "bw" ? sideName(position, !i) : state.person === colour ? "You" : "cordon");
    byId(`name-${colour}`).textContent = name;
    byId(`tally-${colour}`).textContent = `${position.tally[i]}`;
    byId(`side-${colour}`).classList.toggle("moving", !isOver && position.mover === colour);
    byId(`plays-${colour}`).textContent = sideName(position, !i);
  });
  byId("status").textContent = statusOf(state);
  byId("about").textContent = [position.baize ? "Reversi" : `Dots, ${position.width}×${position.height}`, position.opening, `move ${game.shown}${game.isAtEnd ? "" : ` of ${game.turns.length}`}`].filter(Boolean).join(" · ");
  const best = analysis?.lines[0];
  byId("analysis").textContent = best ? `Best: ${best.move} (${signed(best.score)}, ${percent(best.chance)} to win). Line: ${best.pv.slice(0, 8).join(" ")}` : "";
  byId("confirm").hidden = cursor < 0 || isOver;
  byId("confirm").textContent = cursor < 0 ? "" : `Play ${nameOf(position, cursor)}`;
  byId("ending").hidden = !position.ending;
  byId("ending").textContent = position.ending.replace(/^./, (letter) => letter.toUpperCase());
  byId("ending").classList.toggle("main", position.wins_by_grounding && !isOver);
  byId("zoom").hidden = position.baize;
  for (const [id, on] of Object.entries({ zoom: state.zoomed, analyse: state.analyses, review: state.verdicts })) byId(id).setAttribute("aria-pressed", `${Boolean(on)}`);
  enable(game.shown > 0, "first", "undo");
  enable(!game.isAtEnd, "redo", "end");
  enable(!isOver, "hint", "go", "ending", "resign");
  enable(game.turns.length > 0, "review");
  showReview(state, goTo, follow);
}
