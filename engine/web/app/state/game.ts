// The game on the screen. Every action changes it in the engine, and then takes a new snapshot.
import { batch, computed, signal } from "@preact/signals";
import { pathTo, type GameRecord, type Position, type TreeNode } from "../engine/gtp";
import { shown } from "../engine/rules";
import { addGames, database, newId, saveUnlessChanged, type Review, type StoredGame } from "./library";
import { t } from "./settings";

export interface Snapshot {
  game: StoredGame;
  position: Position;
  root: TreeNode;
  node: TreeNode;
  /** A problem or a drill is on the board, which is not stored. */
  isExercise: boolean;
}

const LAST_GAME = "cordon-last-game";

/** It is set before anything reads it. */
export const snapshot = signal(undefined as unknown as Snapshot);
/** Changes just when the position on the board, or the game that it is in, does. */
export const place = computed(() => `${snapshot.value.game.id} ${snapshot.value.node.id} ${snapshot.value.position.moves.length}`);
export const review = signal<Review | undefined>(undefined);
export const notice = signal<{ text: string; isError?: boolean; undo?: () => unknown } | undefined>(undefined);
/** How many writes, and how many of the person's actions, are still under way. */
export const unsaved = signal(0);
export const pending = signal(0);

export function complain(error: unknown): void {
  notice.value = { text: (error as Error).message.replace(/^./, (letter) => letter.toUpperCase()), isError: true };
}

/** Runs what the person asked for, and shows what goes wrong. */
export async function attempt(action: () => unknown): Promise<void> {
  notice.value = undefined;
  pending.value++;
  try {
    await action();
  } catch (error) {
    complain(error);
  }
  pending.value--;
}

/** This tab's last game, or else that of any tab. */
export function lastGameId(): string {
  return sessionStorage.getItem(LAST_GAME) ?? localStorage.getItem(LAST_GAME) ?? "";
}

function rememberGame(id: string) {
  for (const storage of [sessionStorage, localStorage]) storage.setItem(LAST_GAME, id);
}

let saving = Promise.resolve();
/** For each game that another tab changed too, the copy that this tab's changes go to. */
const copies = new Map<string, string>();

async function write(game: StoredGame, base: string) {
  const id = copies.get(game.id) ?? game.id;
  // Where this tab has only looked, there is nothing of its own to keep.
  if ((await saveUnlessChanged({ ...game, id }, base)) || game.revision === base) return;
  const copy = newId();
  copies.set(game.id, copy);
  await addGames([{ ...game, id: copy }]);
  if (snapshot.value.game.id === game.id) rememberGame(copy);
  notice.value = { text: t("keptBoth") };
}

/** The key that the game on the screen is stored under. */
export function storedId(): string {
  return copies.get(snapshot.value.game.id) ?? snapshot.value.game.id;
}

export function whenSaved(): Promise<void> {
  return saving;
}

function save(game: StoredGame, base: string) {
  unsaved.value++;
  saving = saving.then(() => write(game, base)).catch(() => complain(new Error(t("cannotStore")))).finally(() => unsaved.value--);
}

function readEngine(before: StoredGame, isExercise: boolean): Snapshot {
  const record = shown.json<GameRecord>("cordon-record");
  const { root, node } = shown.tree();
  return { game: { ...before, ...record, path: pathTo(node) }, position: shown.json("cordon-position"), root, node, isExercise };
}

/** Shows and stores what the engine now holds. */
export function commit(change: Partial<StoredGame> = {}): void {
  const { game: before, isExercise } = snapshot.value;
  const next = readEngine({ ...before, ...change }, isExercise);
  if (next.game.sgf !== before.sgf) Object.assign(next.game, { revision: newId(), changed: Date.now() });
  snapshot.value = next;
  if (!isExercise) save(next.game, before.revision);
}

/** With `atEnd` it goes to the end of the main line, and otherwise to where it was left. */
export function showGame(game: StoredGame, atEnd = false): void {
  shown.load(game.sgf, atEnd ? undefined : game.path);
  copies.delete(game.id);
  rememberGame(game.id);
  batch(() => {
    review.value = undefined;
    snapshot.value = readEngine(game, false);
  });
  save({ ...snapshot.value.game, deleted: false }, game.revision);
  database.get("reviews", game.id).then((kept) => {
    if (snapshot.value.game.id === game.id) review.value ??= kept;
  });
}

/** Shows what the engine holds, without storing it. */
export function showExercise(): void {
  const game = { ...snapshot.value.game, id: newId(), person: "bw" as const, clock: undefined };
  batch(() => {
    review.value = undefined;
    snapshot.value = readEngine(game, true);
  });
}
