// Making moves, and moving through the tree.
import { computed, effect, signal } from "@preact/signals";
import { cellOf, pointOf } from "../../shared/board";
import { escapeText, lineFrom, type Side, type TreeNode } from "../engine/gtp";
import { shown } from "../engine/rules";
import { commit, notice, place, showGame, snapshot } from "./game";
import { addGames, markDeleted, newId, type Clock } from "./library";
import { t } from "./settings";

/** By Polish rules: a chain that a move may close. */
export interface Chain {
  prey: number;
  free: number;
  isThreatened: boolean;
  points: string[];
  isChosen: boolean;
}

/** A dot that waits for the person to choose its chains. */
export const closing = signal<{ point: string; chains: Chain[] } | undefined>(undefined);
export const alwaysAsks = signal(false);

export const isOnMainLine = computed(() => snapshot.value.game.path.every((choice) => !choice));
const isAtEnd = computed(() => !snapshot.value.node.children.length && !snapshot.value.position.result);

/** cordon moves just when a line ends on its turn. */
export const isCordonsTurn = computed(() => isAtEnd.value && !snapshot.value.game.person.includes(snapshot.value.position.next));

export const runningClock = computed(() => (snapshot.value.game.clock && isAtEnd.value && isOnMainLine.value ? snapshot.value.position.next : undefined));
let turnStarted = 0;

export function watchMoves(): void {
  effect(() => {
    void place.value;
    closing.value = undefined;
    turnStarted = performance.now();
  });
  setInterval(checkFlag, 250);
}

export function secondsLeft(side: Side): number {
  const spent = runningClock.value === side ? (performance.now() - turnStarted) / 1000 : 0;
  return (snapshot.value.game.clock?.left[side] ?? Infinity) - spent;
}

function clockNow(hasMoved: boolean): Clock | undefined {
  const { clock } = snapshot.value.game;
  const side = runningClock.value;
  return clock && side ? { ...clock, left: { ...clock.left, [side]: Math.max(secondsLeft(side), 0) + (hasMoved ? clock.increment : 0) } } : clock;
}

function checkFlag(): boolean {
  const side = runningClock.value;
  if (!side || secondsLeft(side) > 0) return false;
  shown.send(`cordon-result ${side === "b" ? "W" : "B"}+T`);
  commit({ clock: clockNow(false) });
  return true;
}

/** A forced pass is no move of anyone's choosing, whether or not the record has it. */
export function isChoice({ move }: TreeNode): boolean {
  return move !== "" && !(snapshot.value.position.baize && move.endsWith("pass"));
}

function isPersonsChoice(node: TreeNode): boolean {
  return isChoice(node) && snapshot.value.game.person.includes(node.move[0]);
}

/** Past the moves that follow a node without the person's choosing. */
function beforePersonsChoice(node: TreeNode): TreeNode {
  return lineFrom(node).find(({ children }) => !children.length || isPersonsChoice(children[0])) as TreeNode;
}

export function goTo(node: TreeNode): void {
  shown.send(`cordon-goto ${node.id}`);
  commit({ clock: clockNow(false) });
}

export function play(move: string, side: Side = snapshot.value.position.next): void {
  if (checkFlag()) return;
  const { game, isExercise } = snapshot.value;
  const clock = clockNow(true);
  shown.send(`play ${side} ${move}`);
  // In a game that is still being played, the line that is played is the game.
  if (!game.opened && !game.result && !isExercise) shown.send("cordon-promote");
  // Where cordon has answered this move before, it answers so again.
  if (game.person === side) shown.send(`cordon-goto ${beforePersonsChoice(shown.tree().node).id}`);
  commit({ clock });
}

function chainsAt(point: string): Chain[] {
  const rows = shown.send(`cordon-chains ${snapshot.value.position.next} ${point}`).split("\n").filter(Boolean);
  return rows.map((row) => {
    const [prey, free, safety, points] = row.split(" ");
    const isThreatened = safety === "threatened";
    return { prey: Number(prey), free: Number(free), isThreatened, points: points.split(","), isChosen: prey !== "0" && (isThreatened || free === "0") };
  });
}

/** The person is asked about chains when the dot makes one with prey, or one with prey is at risk. */
export function playPoint(point: string): void {
  const chains = snapshot.value.position.ending === "pass" ? chainsAt(point) : [];
  const matters = (chain: Chain) => alwaysAsks.value || (chain.prey > 0 && (chain.isThreatened || chain.points.includes(point)));
  if (chains.some(matters)) closing.value = { point, chains };
  else play(point);
}

export function closeChains(): void {
  const { point, chains } = closing.value ?? {};
  if (chains) play([point, ...chains.filter(({ isChosen }) => isChosen).map(({ points }) => points.join(","))].join("/"));
}

export const undoTarget = computed(() => {
  let node: TreeNode | undefined = snapshot.value.node;
  while (node && !isPersonsChoice(node)) node = node.parent;
  return node?.parent;
});

export function undo(): void {
  if (undoTarget.value) goTo(undoTarget.value);
}

export function redo(): void {
  const next = lineFrom(snapshot.value.node).slice(1);
  if (next.length) goTo(beforePersonsChoice(next.find(isChoice) ?? next[0]));
}

export function goToStart(): void {
  goTo(beforePersonsChoice(snapshot.value.root));
}

export function goToEnd(): void {
  goTo(lineFrom(snapshot.value.node).at(-1) as TreeNode);
}

/** To the next or the previous variation of this move. */
export function goToSibling(direction: number): void {
  const { node } = snapshot.value;
  const sibling = node.parent?.children[node.parent.children.indexOf(node) + direction];
  if (sibling) goTo(sibling);
}

export function promote(): void {
  shown.send("cordon-promote");
  commit();
}

/** The game as it was goes into the bin, so that it can be had back at any time. */
export async function deleteMove(): Promise<void> {
  const before = { ...snapshot.value.game, id: newId(), deleted: true };
  shown.send("cordon-delete");
  commit();
  const after = snapshot.value.game;
  await addGames([before]);
  const restore = () => {
    if (snapshot.value.game.sgf !== after.sgf || snapshot.value.game.id !== after.id) return markDeleted(before.id, false).then(() => showGame(before));
    shown.load(before.sgf, before.path);
    return commit();
  };
  notice.value = { text: t("moveDeleted"), undo: restore };
}

export function setComment(text: string): void {
  shown.send(`cordon-comment ${escapeText(text)}`);
  commit();
}

export function setName(side: Side, name: string): void {
  shown.send(`cordon-player ${side} ${escapeText(name)}`);
  commit();
}

export function cellOfMove(move: string): number {
  return cellOf(snapshot.value.position, pointOf(move));
}
