// The page that `cordon review --html` writes.
import { add, byId, cellOf, drawBoard, sideName, signed } from "./board.js";
import { describe, drawGraph, listLine, listWorst, nextMistake, percent, playedPoint, sceneAlong } from "./verdicts.js";

/** @typedef {import("./verdicts.js").Verdict & import("./board.js").Scene & {comment?: string}} Frame */

const { review } = JSON.parse(byId("data").textContent ?? "");
/** @type {Frame[]} */
const positions = [...review.moves, review.final];
let shown = 0, lineLength = 0;

/** Shows the position after `made` moves, and `along` moves of its best line. @param {number} made */
function showPosition(made, along = 0) {
  shown = Math.max(0, Math.min(made, positions.length - 1));
  const frame = positions[shown], isOver = review.over && !frame.move;
  lineLength = Math.max(0, Math.min(along, frame.steps.length));
  drawBoard(byId("board"), review, lineLength ? sceneAlong(frame, frame, lineLength) : { ...frame, ringed: cellOf(review, playedPoint(frame)) });
  drawGraph(byId("graph"), review, positions, shown, showPosition);
  listLine(byId("line"), frame, lineLength, (count) => showPosition(shown, count));
  byId("verdict").textContent = isOver ? `The game is over: ${review.result}.` : `Move ${shown + 1}: ${describe(review, frame)}`;
  byId("comment").textContent = positions[shown - 1]?.comment ?? "";
  const rows = /** @type {HTMLElement[]} */ ([...byId("moves").children]);
  rows.forEach((row, i) => row.classList.toggle("current", i === shown));
  byId("scroller").scrollTop = ((rows[shown] ?? rows.at(-1))?.offsetTop ?? 0) - 110;
}

document.title = byId("title").textContent = `${review.black || "Black"} against ${review.white || "White"}`;
byId("about").textContent = [review.baize ? "Reversi" : `Dots, ${review.width}×${review.height}`, review.opening, review.result, review.comment].filter(Boolean).join(" · ");
byId("dots-legend").hidden = review.baize;
positions.slice(0, -1).forEach((frame, i) => {
  const row = add(byId("moves"), "tr", { class: frame.gravity ? "mistake" : "" }), hasLost = frame.loss >= 0.05;
  const score = frame.exact ? `=${signed(frame.score, 0)}` : signed(frame.score);
  for (const text of [i + 1, sideName(review, frame.colour === "black"), playedPoint(frame), score, percent(frame.chance), hasLost ? frame.best : "", hasLost ? frame.loss.toFixed(1) : ""])
    add(row, "td", {}, text);
  row.addEventListener("click", () => showPosition(i));
});
listWorst(byId("worst"), review, positions, showPosition);

/** Each key has a button of the same id. @type {Record<string, () => void>} */
const actions = {
  Home: () => showPosition(0),
  End: () => showPosition(positions.length),
  ArrowLeft: () => showPosition(shown - 1),
  ArrowRight: () => showPosition(shown + 1),
  ArrowUp: () => showPosition(shown, lineLength - 1),
  ArrowDown: () => showPosition(shown, lineLength + 1),
  p: () => showPosition(nextMistake(positions, shown, -1)),
  n: () => showPosition(nextMistake(positions, shown, 1)),
};
for (const [key, action] of Object.entries(actions)) byId(key)?.addEventListener("click", action);
document.onkeydown = (event) => {
  if (!Object.hasOwn(actions, event.key) || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  actions[event.key]();
};
showPosition(Number(location.hash.slice(1)) || 0);
