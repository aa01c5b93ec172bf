// The board in the browser: what each control does, and what the engine does in between.
import { byId, cellAt, nameOf, sideName } from "./board.js";
import { Game } from "./game.js";
import { gtp, onLoading, readAnalysis } from "./gtp.js";
import { nextMistake } from "./verdicts.js";
import { show } from "./view.js";

const STORAGE_KEY = "cordon", STORAGE_VERSION = 1;
/* A worker can't be interrupted without special headers, so analysis runs in slices of hundredths of a second. */
const SLICE = 30, HINT = 60, MOST_SLICES = 200;
const LEAST_TOUCH_PIXELS = 28;

const game = new Game();
/** @type {import("./view.js").State} */
const state = { game, person: "b", cursor: -1, analyses: false, zoomed: false, busy: "", along: 0 };
const field = (/** @type {string} */ id) => /** @type {HTMLInputElement} */ (byId(id));
const dialog = (/** @type {string} */ id) => /** @type {HTMLDialogElement} */ (byId(id));
let work = Promise.resolve(), actions = 0;

/** @param {unknown} message */
function tell(message) {
  byId("message").textContent = message instanceof Error ? message.message.replace(/^./, (letter) => letter.toUpperCase()) : `${message}`;
  byId("message").classList.toggle("error", message instanceof Error);
}

function render() {
  if (!game.start) return;
  field("person").value = state.person;
  show(state, (shown) => act(() => goTo(shown)), (along) => {
    state.along = along;
    render();
  });
}

function store() {
  try {
    localStorage.setItem(STORAGE_KEY, JSON.stringify({ version: STORAGE_VERSION, game: game.save(), person: state.person, level: field("level").value }));
  } catch {
    tell(new Error("this browser won't store the game, so save it before you leave."));
  }
}

function positionChanged() {
  Object.assign(state, { analysis: undefined, along: 0, cursor: byId("board").matches(":focus-visible") ? state.cursor : -1 });
  store();
}

/** @param {number} shown */
async function goTo(shown) {
  await game.goTo(shown);
  positionChanged();
}

/** @param {string} move */
async function play(move) {
  if (await game.play(move)) state.verdicts = undefined;
  positionChanged();
}

/** @param {string} person */
function gameChanged(person) {
  Object.assign(state, { person, verdicts: undefined, cursor: -1 });
  positionChanged();
}

const isEnginesTurn = () => !game.position.result && game.isAtEnd && !state.person.includes(game.position.mover);

/** @param {() => boolean} isWanted */
async function moveByEngine(isWanted) {
  state.busy = "cordon is thinking…";
  render();
  await gtp(`cordon-set level ${field("level").value}`);
  const move = await gtp(`reg_genmove ${game.position.mover}`).finally(() => (state.busy = ""));
  await gtp("cordon-set level 10");
  if (isWanted()) await play(move);
}

/** @param {number} duration */
async function analyse(duration) {
  const { mover, baize } = game.position;
  state.analysis = readAnalysis(await gtp(`kata-analyze ${mover} interval 9999 duration ${duration}${baize ? "" : " maxmoves 6 ownership true"}`));
}

/** Does one thing that needs no person, and says whether there was one. @param {() => boolean} isWanted @param {number} step */
async function carryOn(isWanted, step) {
  const { position } = game, unreviewed = state.verdicts?.findLastIndex((verdict) => !verdict) ?? -1;
  if (position.must_pass && game.isAtEnd) {
    tell(`${sideName(position, position.mover === "b")} had no move, and passed.`);
    await play("pass");
  } else if (isEnginesTurn()) {
    await moveByEngine(isWanted);
  } else if (state.verdicts && unreviewed >= 0) {
    const verdict = JSON.parse(await game.askAtEnd(`cordon-review-move ${unreviewed + 1}`));
    state.verdicts[unreviewed] = { ...verdict, move: game.turns[unreviewed]?.slice(2) };
  } else if (state.analyses && !position.result && step < MOST_SLICES) {
    await analyse(step ? SLICE : SLICE / 3);
  } else {
    return false;
  }
  return true;
}

/** Runs what the person asked for, and then the engine's own work until they ask again. @param {() => unknown} action */
function act(action) {
  const number = ++actions, isWanted = () => number === actions;
  document.body.setAttribute("aria-busy", "true");
  work = work.then(async () => {
    tell("");
    await (async () => action())().catch(tell);
    render();
    for (let step = 0; isWanted() && game.start && (await carryOn(isWanted, step)); step++) render();
  }).catch(tell).then(() => document.body.setAttribute("aria-busy", `${!isWanted()}`));
}

/** @param {number} cell */
function playCell(cell) {
  const shown = game.shown;
  if (cell >= 0 && !isEnginesTurn()) act(() => shown === game.shown && play(nameOf(game.position, cell)));
}

/** Steps over the engine's moves and over passes. @param {number} direction */
function stepToPerson(direction) {
  const isChoice = (/** @type {string} */ turn) => state.verdicts || (state.person.includes(turn[0]) && !(game.position.baize && turn.endsWith("pass")));
  let shown = game.shown + direction;
  while (shown > 0 && shown < game.turns.length && !isChoice(game.turns[shown])) shown += direction;
  return goTo(shown);
}

/** @param {Uint8Array | string} record */
async function openRecord(record) {
  await game.load(record);
  gameChanged("bw");
}

async function openLink() {
  const record = new URLSearchParams(location.hash.slice(1)).get("record"), hadLink = location.hash.length > 1;
  history.replaceState(null, "", location.pathname);
  if (hadLink) await openRecord(record ?? "").catch((error) => tell(new Error(`the link holds no position: ${error.message}`)));
}

async function startNewGame() {
  const dots = ["set_game dots", `cordon-set rules ${field("rules").value}`, `boardsize ${field("width").value}:${field("height").value}`, `cordon-start ${field("start").value}`];
  await game.setUp(field("game").value === "dots" ? dots : ["set_game reversi"]);
  gameChanged(field("first-mover").value);
}

async function saveRecord() {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([game.opened || `${await game.askAtEnd("printsgf")}\n`], { type: "application/x-go-sgf" }));
  link.download = `${game.position.baize ? "reversi" : "dots"}.sgf`;
  link.click();
  URL.revokeObjectURL(link.href);
}

async function showLink() {
  field("link-text").value = `${location.origin}${location.pathname}#${new URLSearchParams({ record: await gtp("printsgf") })}`;
  dialog("link-dialog").showModal();
  field("link-text").select();
}

/** Each has a button of the same id. @type {Record<string, () => unknown>} */
const ACTIONS = {
  first: () => goTo(0),
  undo: () => stepToPerson(-1),
  redo: () => stepToPerson(1),
  end: () => goTo(game.turns.length),
  hint: () => game.position.result || analyse(HINT),
  go: () => moveByEngine(() => true),
  analyse: () => Object.assign(state, { analyses: !state.analyses, analysis: undefined }),
  review: () => (state.verdicts = state.verdicts ? undefined : Array(game.turns.length + 1).fill(undefined)),
  "previous-mistake": () => goTo(nextMistake(state.verdicts ?? [], game.shown, -1)),
  "next-mistake": () => goTo(nextMistake(state.verdicts ?? [], game.shown, 1)),
  ending: () => isEnginesTurn() || play(game.position.ending),
  resign: async () => {
    if (isEnginesTurn()) await moveByEngine(() => true);
    if (!game.position.result) await play("resign");
  },
  save: saveRecord,
  link: showLink,
};
/** @type {Record<string, string>} */
const KEYS = { Home: "first", ArrowLeft: "undo", ArrowRight: "redo", End: "end", u: "undo", r: "redo", h: "hint", a: "analyse", p: "previous-mistake", n: "next-mistake" };
/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {number[]} step */
function moveCursor([across, down]) {
  const { width, height } = game.position, within = (/** @type {number} */ value, /** @type {number} */ size) => Math.max(0, Math.min(value, size - 1));
  state.cursor = state.cursor < 0 ? (height >> 1) * width + (width >> 1) : within(Math.floor(state.cursor / width) + down, height) * width + within((state.cursor % width) + across, width);
  render();
}

for (const [id, action] of Object.entries(ACTIONS)) byId(id).onclick = () => act(action);
byId("confirm").onclick = () => playCell(state.cursor);
byId("zoom").onclick = () => {
  state.zoomed = !state.zoomed;
  render();
  const frame = byId("frame");
  frame.scrollTo((frame.scrollWidth - frame.clientWidth) / 2, (frame.scrollHeight - frame.clientHeight) / 2);
};
/* Where points are smaller than a finger, the first tap only picks one. */
let pointerType = "";
byId("board").onpointerdown = (event) => (pointerType = event.pointerType);
byId("frame").onclick = (event) => {
  const cell = cellAt(byId("board"), game.position, event);
  const isFine = pointerType === "touch" && byId("board").clientWidth / game.position.width < LEAST_TOUCH_PIXELS;
  if (!isFine || cell === state.cursor) return playCell(cell);
  state.cursor = cell;
  render();
};
document.onkeydown = (event) => {
  const isOnBoard = byId("board").matches(":focus-visible"), { key } = event;
  if (event.altKey || event.ctrlKey || event.metaKey || document.querySelector("dialog[open], select:focus")) return;
  if (isOnBoard && key in ARROWS) moveCursor(ARROWS[key]);
  else if (isOnBoard && (key === "Enter" || key === " ")) playCell(state.cursor);
  else if (key in KEYS) act(ACTIONS[KEYS[key]]);
  else return;
  event.preventDefault();
};
document.onpaste = (event) => {
  const text = event.clipboardData?.getData("text");
  if (text && !document.querySelector("dialog[open]")) act(() => openRecord(text));
};
byId("person").onchange = () => {
  state.person = field("person").value;
  act(store);
};
byId("level").onchange = () => act(store);
byId("new").onclick = () => dialog("new-dialog").showModal();
byId("game").onchange = () => (byId("dots-options").hidden = field("game").value !== "dots");
byId("new-form").onsubmit = (event) => event.submitter?.id === "begin" && act(startNewGame);
byId("paste").onclick = () => dialog("paste-dialog").showModal();
byId("paste-load").onclick = () => act(() => openRecord(field("paste-text").value));
byId("open").onclick = () => byId("file").click();
byId("file").onchange = () => {
  const file = field("file").files?.[0];
  if (file) act(async () => openRecord(new Uint8Array(await file.slice(0, 1 << 20).arrayBuffer())));
  field("file").value = "";
};
onhashchange = () => act(openLink);
onLoading((share) => byId("loading-bar").setAttribute("value", `${share}`));

act(async () => {
  await gtp("cordon-set hash 32");
  await game.setUp(["set_game reversi"]);
  try {
    const saved = JSON.parse(localStorage.getItem(STORAGE_KEY) ?? "null");
    if (saved) {
      await game.restore(saved.game);
      state.person = saved.person;
      field("level").value = saved.level;
    }
  } catch (error) {
    tell(new Error(`the stored game could not be read: ${/** @type {Error} */ (error).message}`));
  }
  await openLink();
  byId("loading").hidden = true;
  byId("app").hidden = byId("files").hidden = false;
});
