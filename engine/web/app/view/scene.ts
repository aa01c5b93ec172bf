// What the board shows, as a function of the state.
import { computed, signal } from "@preact/signals";
import { placeOf, type Scene } from "../../shared/board";
import { sceneAlong } from "../../shared/verdicts";
import { editor } from "../state/editor";
import { exercise } from "../state/exercises";
import { snapshot } from "../state/game";
import { cellOfMove, closing, isCordonsTurn, isOnMainLine } from "../state/moves";
import { analyses, analysis, enclosures, reviews, shownTurn, showsThreats, verdicts, wantsHint } from "../state/thinking";

/** The point that a key or a first tap has picked, or -1. */
export const cursor = signal(-1);
/** How many moves of a review's best line are shown. */
export const along = signal(0);

export const verdict = computed(() => (reviews.value && isOnMainLine.value ? verdicts.value[shownTurn.value] : undefined));
export const shownAnalysis = computed(() => (analyses.value || wantsHint.value ? analysis.value : undefined));

function encloses(chain: number[], cell: number): boolean {
  const { position } = snapshot.value;
  const [x, y] = placeOf(position, cell);
  const crossings = chain.filter((from, index) => {
    const [x1, y1] = placeOf(position, from);
    const [x2, y2] = placeOf(position, chain[(index + 1) % chain.length]);
    return y1 > y !== y2 > y && x < x1 + ((x2 - x1) * (y - y1)) / (y2 - y1);
  });
  return crossings.length % 2 === 1;
}

/** For each dot in danger, the enemy's best enclosure round it. */
function threatsTo(danger: number[][]): number[][] {
  const outlines = (enclosures.value ?? []).map(([colour, needed, points]) => [colour, Math.max(needed, 1), ...points.map(cellOfMove)]);
  const { cells } = snapshot.value.position;
  const threats = danger.flatMap(([cell]) => outlines.filter(([colour, , ...chain]) => (Number(cells[cell]) % 3) - 1 !== colour && encloses(chain, cell)).slice(0, 1));
  return [...new Set(threats)];
}

function withChains(base: Scene): Scene {
  const { point, chains } = closing.value as NonNullable<typeof closing.value>;
  const colour = "bw".indexOf(snapshot.value.position.next);
  const cell = cellOfMove(point);
  const outlines = chains.map(({ isChosen, points }) => [colour, isChosen ? 0 : 1, ...points.map(cellOfMove)]);
  return { cells: [...base.cells].with(cell, `${colour + 1}`).join(""), last: cell, outlines: [...base.outlines, ...outlines] };
}

export const scene = computed((): Scene => {
  const { position } = snapshot.value;
  const { cells, outlines, last } = position;
  const now = exercise.value;
  const base = { cells, outlines, last, ringed: cursor.value, legal: position.baize && !isCordonsTurn.value ? position.next_legal : [] };
  if (editor.value) return { cells: editor.value.stones.join(""), outlines: [], last: -1, ringed: cursor.value };
  if (closing.value) return withChains(base);
  if (now?.kind === "problem" && now.refutation) return { ...base, legal: [], line: now.refutation.map(cellOfMove) };
  if (now?.kind === "drill" && now.expected && cursor.value < 0) return { ...base, ringed: cellOfMove(now.expected.split(" ")[0]) };
  if (verdict.value && along.value) return sceneAlong(base, verdict.value, along.value);
  const danger = (showsThreats.value ? analysis.value : shownAnalysis.value)?.danger ?? verdict.value?.danger ?? [];
  return {
    ...base,
    danger,
    outlines: showsThreats.value ? [...outlines, ...threatsTo(danger)] : outlines,
    candidates: shownAnalysis.value?.moves ?? verdict.value?.candidates,
    ringed: cursor.value >= 0 ? cursor.value : cellOfMove(verdict.value?.move ?? ""),
  };
});
