// What the browser stores: each game under a key of its own, its review, and the progress of drills.
import { signal } from "@preact/signals";
import { openDB, type DBSchema, type IDBPDatabase } from "idb";
import type { Verdicts } from "../../shared/verdicts";
import type { GameName, GameRecord, Path, Side } from "../engine/gtp";

export interface Clock {
  /** In seconds. */
  left: Record<Side, number>;
  increment: number;
}

export interface StoredGame extends GameRecord {
  id: string;
  /** Changes whenever `sgf` does, which shows a tab that another has been at work. */
  revision: string;
  path: Path;
  /** The sides that cordon does not play. */
  person: Side | "bw";
  level: number;
  clock?: Clock;
  /** It came from a file, a link or the clipboard, and was not begun here. */
  opened: boolean;
  deleted?: boolean;
  changed: number;
}

export interface Review {
  /** The main line that was judged. */
  moves: string[];
  verdicts: Verdicts;
}

interface Schema extends DBSchema {
  games: { key: string; value: StoredGame };
  reviews: { key: string; value: Review };
  progress: { key: GameName; value: string };
}

export let database: IDBPDatabase<Schema>;
/** Newest first. */
export const library = signal<StoredGame[]>([]);

export async function openLibrary(): Promise<void> {
  database = await openDB<Schema>("cordon", 1, {
    upgrade(fresh) {
      fresh.createObjectStore("games", { keyPath: "id" });
      fresh.createObjectStore("reviews");
      fresh.createObjectStore("progress");
    },
  });
}

export async function listLibrary(): Promise<void> {
  library.value = (await database.getAll("games")).sort((a, b) => b.changed - a.changed);
}

/* randomUUID is there only on https. */
export function newId(): string {
  return crypto.getRandomValues(new Uint32Array(3)).join("-");
}

export function storedGame({ game, black, white, date, result, sgf }: GameRecord, details: Partial<StoredGame> = {}): StoredGame {
  return { game, black, white, date, result, sgf, id: newId(), revision: newId(), path: [], person: "bw", level: 3, opened: true, changed: Date.now(), ...details };
}

export async function addGames(games: StoredGame[]): Promise<void> {
  const transaction = database.transaction("games", "readwrite");
  await Promise.all([...games.map((game) => transaction.store.put(game)), transaction.done]);
}

/** Writes a game, unless another tab has changed it since `base`. */
export async function saveUnlessChanged(game: StoredGame, base: string): Promise<boolean> {
  const transaction = database.transaction("games", "readwrite");
  const stored = await transaction.store.get(game.id);
  const isSafe = !stored || stored.revision === base;
  if (isSafe) await transaction.store.put(game);
  await transaction.done;
  return isSafe;
}

export async function markDeleted(id: string, deleted: boolean): Promise<void> {
  const transaction = database.transaction("games", "readwrite");
  const stored = await transaction.store.get(id);
  if (stored) await transaction.store.put({ ...stored, deleted });
  await transaction.done;
  await listLibrary();
}

export async function emptyBin(): Promise<void> {
  const transaction = database.transaction(["games", "reviews"], "readwrite");
  for (const { id, deleted } of await transaction.objectStore("games").getAll())
    if (deleted) await Promise.all([transaction.objectStore("games").delete(id), transaction.objectStore("reviews").delete(id)]);
  await transaction.done;
  await listLibrary();
}
