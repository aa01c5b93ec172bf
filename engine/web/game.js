// The game in hand, with the moves that were taken back. The engine holds the position and all the rules.
import { escapeBytes, gtp } from "./gtp.js";

/**
 * @typedef {import("./board.js").Shape & import("./board.js").Scene & {
 *   moves: string[], legal: number[], mover: string, must_pass: boolean, tally: number[],
 *   wins_by_grounding: boolean, ending: string, opening: string, result: string}} Position
 * @typedef {{start: string, turns: string[], shown: number, names: string[], opened?: string}} SavedGame
 */

/* A GTP line holds 1 MiB, and a byte may take three. Only a file's first game is read. */
const MOST_RECORD_BYTES = 340000;

export class Game {
  /** The record of the starting position. */
  start = "";
  /** Such as "b f5". The engine has played the first `shown`. @type {string[]} */
  turns = [];
  names = ["", ""];
  /** The record that was opened, as SGF with its comments and variations, until the game takes another course. */
  opened = "";
  position = /** @type {Position} */ (/** @type {unknown} */ ({ moves: [] }));

  get shown() {
    return this.position.moves.length;
  }

  get isAtEnd() {
    return this.shown === this.turns.length;
  }

  async #refresh() {
    this.position = JSON.parse(await gtp("cordon-position"));
  }

  /** @param {number} from @param {number} to */
  async #travel(from, to) {
    if (to < from) await gtp(`undo ${from - to}`);
    if (to > from) await gtp(`play ${this.turns.slice(from, to).join(" ")}`);
  }

  /** @param {number} shown */
  async goTo(shown) {
    await this.#travel(this.shown, Math.max(0, Math.min(shown, this.turns.length)));
    await this.#refresh();
  }

  /** Sends a command while the engine has the whole game. @param {string} command */
  async askAtEnd(command) {
    await this.#travel(this.shown, this.turns.length);
    return gtp(command).finally(() => this.#travel(this.turns.length, this.shown));
  }

  /** Takes over the game that the engine has. @param {string[]} names @param {string} opened */
  async #adopt(names, opened) {
    await this.#refresh();
    this.turns = this.position.moves;
    this.names = names;
    this.opened = opened;
    await this.#travel(this.shown, 0);
    this.start = await gtp("printsgf");
    await this.#travel(0, this.shown);
  }

  /** The engine closes a point's chains. Returns whether the game took a new course. @param {string} move */
  async play(move) {
    await gtp(`${/^\d+-\d+$/.test(move) ? "cordon-put" : "play"} ${this.position.mover} ${move}`);
    await this.#refresh();
    const isNew = this.turns[this.shown - 1] !== this.position.moves.at(-1);
    if (isNew) Object.assign(this, { turns: this.position.moves, opened: "" });
    return isNew;
  }

  /** If a command is refused, the old game comes back. @param {string[]} commands */
  async setUp(commands) {
    const before = this.save();
    try {
      for (const command of commands) await gtp(command);
    } catch (error) {
      await this.restore(before);
      throw error;
    }
    await this.#adopt(["", ""], "");
  }

  /** @param {Uint8Array | string} record */
  async load(record) {
    const bytes = typeof record === "string" ? new TextEncoder().encode(record) : record;
    const { black, white, sgf } = JSON.parse(await gtp(`cordon-load ${escapeBytes(bytes.subarray(0, MOST_RECORD_BYTES)) || "%20"}`));
    await this.#adopt([black, white], sgf);
  }

  /** @returns {SavedGame} */
  save() {
    return { start: this.start, turns: this.turns, shown: this.shown, names: this.names, opened: this.opened };
  }

  /** @param {SavedGame} saved */
  async restore({ start, turns, shown, names, opened = "" }) {
    await this.load(start);
    if (turns.length) await gtp(`play ${turns.join(" ")}`);
    await this.#adopt(names.map(String), opened);
    await this.goTo(shown);
  }
}
