// Games come in from a form, a file, the clipboard or a link. Each is added, and replaces none.
import { signal } from "@preact/signals";
import type { GameName, GameRecord } from "../engine/gtp";
import { readRecords, recordAfter } from "../engine/rules";
import { search } from "../engine/searcher";
import { notice, showGame, snapshot, storedId, whenSaved } from "./game";
import { addGames, library, listLibrary, markDeleted, storedGame, type StoredGame } from "./library";
import { t } from "./settings";

export type DialogName = "new" | "open" | "paste" | "games" | "link" | "settings" | "resign" | "ground";
export const dialog = signal<DialogName | undefined>(undefined);

export interface NewGame {
  game: GameName;
  person: StoredGame["person"];
  level: number;
  minutes: number;
  increment: number;
  start: string;
  rules: string;
  width: number;
  height: number;
  komi: number;
  handicap: number;
}

/* In Reversi a handicap is given in corners. */
function boardWithCorners(count: number): string {
  const squares = [..."---------------------------OX------XO---------------------------"];
  for (const corner of [0, 63, 7, 56].slice(0, count)) squares[corner] = "X";
  return `${squares.join("")} O`;
}

async function recordFor(form: NewGame): Promise<GameRecord> {
  const isDots = form.game === "dots";
  const commands = [`set_game ${form.game}`, ...(isDots ? [`cordon-set rules ${form.rules}`, `boardsize ${form.width}:${form.height}`, `komi ${form.komi}`] : [])];
  if (form.handicap) return recordAfter([...commands, isDots ? `place_free_handicap ${form.handicap}` : `cordon-setboard ${boardWithCorners(form.handicap)}`]);
  if (form.start !== "random") return recordAfter(isDots ? [...commands, `cordon-start ${form.start}`] : commands);
  recordAfter(commands);
  return JSON.parse(await search(form.game, { commands: [...commands, "cordon-random-opening", "cordon-record"] }));
}

export async function startGame(form: NewGame): Promise<void> {
  const seconds = 60 * form.minutes;
  const clock = seconds ? { left: { b: seconds, w: seconds }, increment: form.increment } : undefined;
  showGame(storedGame(await recordFor(form), { person: form.person, level: form.level, clock, opened: false }), true);
}

export function startFirstGame(game: GameName): void {
  showGame(storedGame(recordAfter([`set_game ${game}`, ...(game === "dots" ? ["cordon-start cross"] : [])]), { person: "b", opened: false }));
}

/** A game that is stored just so already is not added again. */
export async function openText(file: string | Uint8Array): Promise<void> {
  const { records, faults } = readRecords(file);
  if (!records.length) throw new Error([t("noGame"), ...faults.slice(0, 1)].join(" "));
  await whenSaved();
  await listLibrary();
  const known = new Map(library.value.filter(({ deleted }) => !deleted).map((game) => [game.sgf, game]));
  const now = Date.now();
  const games = records.map((record, index) => known.get(record.sgf) ?? storedGame(record, { changed: now - index / records.length }));
  await addGames(games.filter(({ sgf }) => !known.has(sgf)));
  await listLibrary();
  showGame(games[0], true);
  dialog.value = games.length > 1 ? "games" : undefined;
  if (faults.length) notice.value = { text: t("someFaults", { count: faults.length, first: faults[0] }), isError: true };
}

/** The encoding is the one chosen, or else the byte order mark's, or else CA's, or else UTF-8. */
function decode(bytes: Uint8Array, chosen: string): string {
  const start = new TextDecoder("latin1").decode(bytes.subarray(0, 1 << 16));
  const marked = [["ï»¿", "utf-8"], ["ÿþ", "utf-16le"], ["þÿ", "utf-16be"]].find(([mark]) => start.startsWith(mark))?.[1];
  const encoding = chosen || marked || /(?<![A-Z])CA\s*\[\s*([^\]]+?)\s*\]/.exec(start)?.[1] || "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw new Error(t("wrongEncoding", { encoding }));
  }
}

export async function openFile(file: File, encoding: string): Promise<void> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  await openText(/\.(wtb|sav)$/i.test(file.name) ? bytes : decode(bytes, encoding));
}

export async function openLink(): Promise<void> {
  if (location.hash.length < 2) return;
  const record = new URLSearchParams(location.hash.slice(1)).get("record") ?? "";
  history.replaceState(null, "", location.pathname + location.search);
  await openText(record).catch((error: Error) => Promise.reject(new Error(t("badLink", { cause: error.message }))));
}

export function linkToGame(): string {
  return `${location.origin}${location.pathname}#${new URLSearchParams({ record: snapshot.value.game.sgf })}`;
}

export function saveFile(name: string, text: string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "application/x-go-sgf" }));
  link.download = name;
  link.click();
  URL.revokeObjectURL(link.href);
}

export async function listGames(): Promise<void> {
  await whenSaved();
  await listLibrary();
}

export async function deleteGame({ id, game }: StoredGame): Promise<void> {
  if (id === storedId() || snapshot.value.isExercise) {
    const other = library.value.find((each) => each.id !== id && !each.deleted);
    if (other) showGame(other);
    else startFirstGame(game);
  }
  await whenSaved();
  await markDeleted(id, true);
}
