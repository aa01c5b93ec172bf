// Draws a position as SVG, for the board in the browser and for the reports.

/** With `baize`, discs lie in green squares. Without it, dots lie on the crossings of paper. */
export interface Shape {
  width: number;
  height: number;
  baize: boolean;
}

/** Cells count from the top left, row by row. */
export interface Scene {
  /** A digit each: the stone (1 black, 2 white) + 3 * its captor. */
  cells: string;
  /** Each is a colour, the moves that it still needs, and its cells. */
  outlines: number[][];
  last: number;
  legal?: number[];
  /** Best first. */
  candidates?: { move: string; score: number }[];
  /** A cell, and its stone's chance of being lost. */
  danger?: number[][];
  /** Cells to number. */
  line?: number[];
  ringed?: number;
}

type Attributes = Record<string, string | number>;

/** Text only ever goes in as textContent. */
export function add(parent: Element, tag: string, attributes: Attributes = {}, text: string | number = ""): Element {
  const element = document.createElementNS(parent.namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.textContent = `${text}`;
  return parent.appendChild(element);
}

export function signed(score: number, digits = 1): string {
  const size = Math.abs(score).toFixed(digits);
  return (Number(size) ? (score > 0 ? "+" : "−") : "") + size;
}

export function percent(chance: number): string {
  return `${Math.round(100 * chance)}%`;
}

/** A move without the chains that it closes. */
export function pointOf(move = ""): string {
  return move.split("/")[0];
}

/** -1 for a move that is no point. */
export function cellOf({ width, height }: Shape, name: string): number {
  const dot = /^(\d+)-(\d+)/.exec(name);
  const square = /^([a-z])(\d+)$/i.exec(name);
  if (dot) return (height - Number(dot[2])) * width + Number(dot[1]) - 1;
  return square ? (Number(square[2]) - 1) * width + parseInt(square[1], 36) - 10 : -1;
}

export function placeOf({ width }: Shape, cell: number): [number, number] {
  return [cell % width, Math.floor(cell / width)];
}

export function nameOf(shape: Shape, cell: number): string {
  const [x, y] = placeOf(shape, cell);
  return shape.baize ? (x + 10).toString(36) + (y + 1) : `${x + 1}-${shape.height - y}`;
}

function drawGrid(svg: Element, { width, height, baize }: Shape) {
  const size = baize ? 0.27 : Math.min(0.5, 0.2 + width / 80);
  const margin = 0.6 + 1.5 * size;
  svg.setAttribute("viewBox", `${-margin} ${-margin} ${width + margin - 0.4} ${height + margin - 0.4}`);
  svg.setAttribute("class", baize ? "board discs" : "board dots");
  add(svg, "rect", { class: "ground", x: -0.5, y: -0.5, width, height, rx: 0.06 });
  let lines = "";
  for (let x = baize ? 0.5 : 0; x < width - 0.6; x++) lines += `M${x} -.5v${height}`;
  for (let y = baize ? 0.5 : 0; y < height - 0.6; y++) lines += `M-.5 ${y}h${width}`;
  add(svg, "path", { class: "grid", d: lines });
  const labels = add(svg, "g", { class: "coordinates", "font-size": size, "aria-hidden": "true" });
  for (let x = 0; x < width; x++) add(labels, "text", { x, y: -0.55 - 0.35 * size }, baize ? (x + 10).toString(36) : x + 1);
  for (let y = 0; y < height; y++) add(labels, "text", { x: -0.55 - 0.7 * size, y: y + 0.35 * size }, baize ? y + 1 : height - y);
}

/** A large field has over a thousand dots, so the grid and the stones stay from one drawing to the next. */
interface Layers {
  shape: string;
  under: Element;
  stones: Element;
  over: Element;
  stoneAt: Map<number, Element>;
}

const drawn = new WeakMap<Element, Layers>();

function layersOf(svg: Element, shape: Shape): Layers {
  const name = `${shape.width} ${shape.height} ${shape.baize}`;
  if (drawn.get(svg)?.shape !== name) {
    svg.replaceChildren();
    drawGrid(svg, shape);
    drawn.set(svg, { shape: name, under: add(svg, "g"), stones: add(svg, "g"), over: add(svg, "g"), stoneAt: new Map() });
  }
  return drawn.get(svg) as Layers;
}

function addCircle(parent: Element, shape: Shape, cell: number, attributes: Attributes): Element {
  const [cx, cy] = placeOf(shape, cell);
  return add(parent, "circle", { cx, cy, ...attributes });
}

function drawStones({ stones, stoneAt }: Layers, shape: Shape, cells: string) {
  [...cells].map(Number).forEach((state, cell) => {
    const stone = state % 3;
    const isCaptured = state > 2 && Math.floor(state / 3) !== stone;
    const kind = stone ? `stone ${"bw"[stone - 1]}${isCaptured ? " captured" : ""}` : undefined;
    if (stoneAt.get(cell)?.getAttribute("class") === kind) return;
    stoneAt.get(cell)?.remove();
    stoneAt.delete(cell);
    if (kind) stoneAt.set(cell, addCircle(stones, shape, cell, { class: kind, r: shape.baize ? 0.42 : 0.29 }));
  });
}

export function drawBoard(svg: Element, shape: Shape, scene: Scene): void {
  const { baize } = shape;
  const layers = layersOf(svg, shape);
  const { under, over } = layers;
  const mark = (cell: number, kind: string, r: number) => cell >= 0 && addCircle(over, shape, cell, { class: kind, r });
  const label = (cell: number, text: string | number, size: number, kind: string) => {
    const [x, y] = placeOf(shape, cell);
    if (cell >= 0) add(over, "text", { class: `label ${kind}`, x, y: y + 0.36 * size, "font-size": size }, text);
  };
  under.replaceChildren();
  over.replaceChildren();
  for (const [colour, needed, ...chain] of scene.outlines) {
    const points = chain.map((cell) => placeOf(shape, cell)).join(" ");
    add(under, "polygon", { class: `${needed ? "threat" : "chain"} ${"bw"[colour]}`, points });
  }
  for (const [cell, chance] of scene.danger ?? []) addCircle(under, shape, cell, { class: "danger", r: 0.56, "fill-opacity": 0.9 * chance });
  drawStones(layers, shape, scene.cells);
  for (const cell of scene.legal ?? []) mark(cell, "legal", 0.1);
  if (!scene.line) mark(scene.last, "last", 0.1);
  scene.candidates?.forEach(({ move, score }, rank) => {
    mark(cellOf(shape, move), rank ? "candidate" : "candidate best", baize ? 0.36 : 0.5);
    label(cellOf(shape, move), signed(score, Math.abs(score) < 9.95 ? 1 : 0), baize ? 0.25 : 0.33, "dark");
  });
  scene.line?.forEach((cell, i) => label(cell, i + 1, 0.43, baize && scene.cells[cell] === "2" ? "dark" : "light"));
  mark(scene.ringed ?? -1, "ring", baize ? 0.43 : 0.58);
}
