// Version 1 of the page kept one game in localStorage. It becomes one of the stored games.
import { escapeText, pathTo, type GameRecord } from "../engine/gtp";
import { spare } from "../engine/rules";
import { addGames, storedGame, type StoredGame } from "./library";

const KEY = "cordon";

interface Version1 {
  game: { start: string; turns: string[]; shown: number; names: string[]; opened?: string };
  person: StoredGame["person"];
  level: string;
}

export async function carryOverOldGame(): Promise<StoredGame | undefined> {
  const text = localStorage.getItem(KEY);
  if (!text) return undefined;
  const { game: old, person, level }: Version1 = JSON.parse(text);
  spare.load(old.opened || old.start);
  if (!old.opened && old.turns.length) spare.send(`play ${old.turns.join(" ")}`);
  old.names.forEach((name, colour) => name && spare.send(`cordon-player ${"bw"[colour]} ${escapeText(name)}`));
  const record = spare.json<GameRecord>("cordon-record");
  if (old.shown < old.turns.length) spare.send(`undo ${old.turns.length - old.shown}`);
  const game = storedGame(record, { path: pathTo(spare.tree().node), person, level: Number(level), opened: Boolean(old.opened) });
  await addGames([game]);
  localStorage.removeItem(KEY);
  return game;
}
