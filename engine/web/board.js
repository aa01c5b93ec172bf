// Draws a position as SVG, for the board in the browser and for the review page.

/**
 * @typedef {{width: number, height: number, baize: boolean}} Shape
 *   Discs lie in the squares of a baize, and dots on the crossings of paper.
 * @typedef {object} Scene  Cells count from the top left, row by row.
 * @property {string} cells  A digit each: the stone (1 black, 2 white) + 3 * its captor.
 * @property {number[][]} outlines  Each is a colour, the moves it still needs, and its cells.
 * @property {number} last
 * @property {number[]} [legal]
 * @property {{move: string, score: number}[]} [candidates]  Best first.
 * @property {number[][]} [danger]  A cell, and its stone's chance of being lost.
 * @property {number[]} [line]  Cells to number.
 * @property {number} [ringed]
 */

const DISC_INKS = ["#15181b", "#fbfbf8"], DOT_INKS = ["#1660c8", "#d03428"];

/**
 * Text only ever goes in as textContent.
 * @param {Element} parent @param {string} tag
 * @param {Record<string, string | number>} attributes @param {string | number} text
 */
export function add(parent, tag, attributes = {}, text = "") {
  const element = document.createElementNS(parent.namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.textContent = `${text}`;
  return parent.appendChild(element);
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {number} score @param {number} digits */
export function signed(score, digits = 1) {
  const size = Math.abs(score).toFixed(digits);
  return (Number(size) ? (score > 0 ? "+" : "−") : "") + size;
}

/** @param {Shape} shape @param {boolean} isBlack */
export function sideName(shape, isBlack) {
  return shape.baize ? (isBlack ? "Black" : "White") : isBlack ? "Blue" : "Red";
}

/** -1 for a move that is no point. @param {Shape} shape @param {string} name */
export function cellOf({ width, height }, name) {
  const dot = /^(\d+)-(\d+)/.exec(name), square = /^([a-z])(\d+)$/i.exec(name);
  if (dot) return (height - Number(dot[2])) * width + Number(dot[1]) - 1;
  return square ? (Number(square[2]) - 1) * width + parseInt(square[1], 36) - 10 : -1;
}

/** @param {Shape} shape @param {number} cell */
export function nameOf({ width, height, baize }, cell) {
  const x = cell % width, y = Math.floor(cell / width);
  return baize ? (x + 10).toString(36) + (y + 1) : `${x + 1}-${height - y}`;
}

/** The cell under the pointer, or -1. @param {Element} svg @param {Shape} shape @param {MouseEvent} event */
export function cellAt(svg, { width, height }, event) {
  const toBoard = /** @type {SVGSVGElement} */ (svg).getScreenCTM()?.inverse();
  const point = new DOMPoint(event.clientX, event.clientY).matrixTransform(toBoard);
  const x = Math.round(point.x), y = Math.round(point.y);
  return x >= 0 && x < width && y >= 0 && y < height ? y * width + x : -1;
}

/** @param {Element} svg @param {Shape} shape */
function drawGrid(svg, { width, height, baize }) {
  const size = baize ? 0.27 : Math.min(0.5, 0.2 + width / 80), margin = 0.6 + 1.5 * size;
  svg.setAttribute("viewBox", `${-margin} ${-margin} ${width + margin - 0.4} ${height + margin - 0.4}`);
  add(svg, "rect", { x: -0.5, y: -0.5, width, height, rx: 0.06, fill: baize ? "#2e7d4f" : "#fff" });
  let lines = "";
  for (let x = baize ? 0.5 : 0; x < width - 0.6; x++) lines += `M${x} -.5v${height}`;
  for (let y = baize ? 0.5 : 0; y < height - 0.6; y++) lines += `M-.5 ${y}h${width}`;
  add(svg, "path", { d: lines, stroke: baize ? "#1c5233" : "#c5d1dd", "stroke-width": baize ? 0.025 : 0.04 });
  const labels = add(svg, "g", { "font-size": size, fill: "#56616b" });
  for (let x = 0; x < width; x++) add(labels, "text", { x, y: -0.55 - 0.35 * size }, baize ? (x + 10).toString(36) : x + 1);
  for (let y = 0; y < height; y++) add(labels, "text", { x: -0.55 - 0.7 * size, y: y + 0.35 * size }, baize ? y + 1 : height - y);
}

/** @param {Element} svg @param {Shape} shape @param {Scene} scene */
export function drawBoard(svg, shape, scene) {
  const { width, baize } = shape, inks = baize ? DISC_INKS : DOT_INKS;
  const placeOf = (/** @type {number} */ cell) => [cell % width, Math.floor(cell / width)];
  /** @type {(cell: number, kind: string, r: number, more?: Record<string, string | number>) => void} */
  const circle = (cell, kind, r, more = {}) => {
    const [cx, cy] = placeOf(cell);
    if (cell >= 0) add(svg, "circle", { class: kind, cx, cy, r, ...more });
  };
  /** @type {(cell: number, text: string | number, size: number, fill: string) => void} */
  const label = (cell, text, size, fill) => {
    const [x, y] = placeOf(cell);
    if (cell >= 0) add(svg, "text", { class: "label", x, y: y + 0.36 * size, "font-size": size, fill }, text);
  };
  svg.replaceChildren();
  drawGrid(svg, shape);
  for (const [colour, needed, ...chain] of scene.outlines)
    add(svg, "polygon", { class: needed ? "threat" : "chain", points: chain.map(placeOf).join(" "), stroke: inks[colour], fill: inks[colour] });
  for (const [cell, chance] of scene.danger ?? []) circle(cell, "danger", 0.56, { opacity: 0.15 + 0.75 * chance });
  [...scene.cells].map(Number).forEach((state, cell) => {
    const stone = state % 3, isCaptured = state > 2 && Math.floor(state / 3) !== stone;
    if (stone) circle(cell, "stone", baize ? 0.42 : 0.29, { fill: inks[stone - 1], opacity: isCaptured ? 0.45 : 1 });
  });
  for (const cell of scene.legal ?? []) circle(cell, "legal", 0.1);
  if (!scene.line) circle(scene.last, "last", 0.1);
  scene.candidates?.forEach(({ move, score }, rank) => {
    circle(cellOf(shape, move), rank ? "candidate" : "candidate best", baize ? 0.36 : 0.5);
    label(cellOf(shape, move), signed(score, Math.abs(score) < 9.95 ? 1 : 0), baize ? 0.25 : 0.33, "#10202b");
  });
  scene.line?.forEach((cell, i) => label(cell, i + 1, baize ? 0.42 : 0.44, baize && scene.cells[cell] === "2" ? "#15181b" : "#fff"));
  circle(scene.ringed ?? -1, "ring", baize ? 0.43 : 0.58);
}
