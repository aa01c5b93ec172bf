// The engines that hold the rules. They never search, so they run in the page itself and answer at once.
import { openCordon } from "../../cordon";
import { download, Gtp, type GameRecord } from "./gtp";
import { LIGHT_ENGINE } from "./modules";

/** Holds the game on the screen. */
export let shown: Gtp;
/** Tries things out, so that a failure leaves that game alone. */
export let spare: Gtp;

export async function startRules(): Promise<void> {
  const wasm = await download(LIGHT_ENGINE);
  [shown, spare] = (await Promise.all([openCordon(wasm), openCordon(wasm)])).map((cordon) => new Gtp(cordon));
}

/** The games of a file, and what was wrong with any. */
export function readRecords(file: string | Uint8Array): { records: GameRecord[]; faults: string[] } {
  spare.feed(file);
  const entries = spare.json<(GameRecord & { warning?: string; error?: string })[]>("cordon-records");
  return { records: entries.filter(({ error }) => !error), faults: entries.flatMap(({ error, warning }) => error || warning || []) };
}

/** The game that some commands set up. */
export function recordAfter(commands: string[]): GameRecord {
  for (const command of commands) spare.send(command);
  return spare.json("cordon-record");
}
