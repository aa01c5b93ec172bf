// Setting up a position, which becomes a game of its own.
import { signal } from "@preact/signals";
import { placeOf } from "../../shared/board";
import type { Side } from "../engine/gtp";
import { recordAfter } from "../engine/rules";
import { openText } from "./files";
import { snapshot } from "./game";

interface Editor {
  /** 0 for nothing, 1 for Black and 2 for White, as is the brush. */
  stones: number[];
  brush: number;
  mover: Side;
}

const SGF_LETTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
export const editor = signal<Editor | undefined>(undefined);

export function startEditor(): void {
  const { cells, next } = snapshot.value.position;
  editor.value = { stones: [...cells].map((state) => Number(state) % 3), brush: 1, mover: next };
}

export function changeEditor(change: Partial<Editor>): void {
  editor.value &&= { ...editor.value, ...change };
}

export function paint(cell: number): void {
  const { stones, brush } = editor.value as Editor;
  changeEditor({ stones: stones.with(cell, stones[cell] === brush ? 0 : brush) });
}

function dotsRecord({ stones, mover }: Editor): string {
  const { position } = snapshot.value;
  const placed = (name: string, stone: number) => {
    const points = [...stones.keys()].filter((cell) => stones[cell] === stone);
    return points.length ? name + points.map((cell) => `[${placeOf(position, cell).map((line) => SGF_LETTERS[line]).join("")}]`).join("") : "";
  };
  const rules = position.ending === "pass" ? "polish" : "russian";
  return `(;GM[40]SZ[${position.width}:${position.height}]RU[${rules}]KM[${position.komi}]${placed("AB", 1)}${placed("AW", 2)}PL[${mover.toUpperCase()}])`;
}

export async function finishEditor(): Promise<void> {
  const done = editor.value as Editor;
  const board = `${done.stones.map((stone) => "-XO"[stone]).join("")} ${done.mover === "b" ? "X" : "O"}`;
  await openText(snapshot.value.position.baize ? recordAfter(["set_game reversi", `cordon-setboard ${board}`]).sgf : dotsRecord(done));
}
