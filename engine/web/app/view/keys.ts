// The keys that work anywhere on the page.
import { nextMistake } from "../../shared/verdicts";
import { editor } from "../state/editor";
import { dialog } from "../state/files";
import { attempt, snapshot } from "../state/game";
import { goTo, goToEnd, goToSibling, goToStart, redo, undo } from "../state/moves";
import { analyses, askForHint, mainMoves, shownTurn, verdicts } from "../state/thinking";

/** To the position before a turn of the main line. */
export function goToTurn(turn: number): void {
  goTo(mainMoves.value[turn - 1] ?? snapshot.value.root);
}

export function goToMistake(direction: number): void {
  goToTurn(nextMistake(verdicts.value, shownTurn.value, direction));
}

/* Letters go by their place, so that they work on a Cyrillic keyboard too. */
const KEYS: Record<string, () => unknown> = {
  Home: goToStart,
  End: goToEnd,
  ArrowLeft: undo,
  ArrowRight: redo,
  ArrowUp: () => goToSibling(-1),
  ArrowDown: () => goToSibling(1),
  KeyU: undo,
  KeyR: redo,
  KeyH: askForHint,
  KeyA: () => (analyses.value = !analyses.value),
  KeyP: () => goToMistake(-1),
  KeyN: () => goToMistake(1),
};

export function isTyping({ target }: Event): boolean {
  return target instanceof Element && target.matches("input, textarea, select");
}

export function onKey(event: KeyboardEvent): void {
  const isBusy = dialog.value || editor.value || snapshot.value.isExercise;
  if (isBusy || event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey || isTyping(event) || !Object.hasOwn(KEYS, event.code)) return;
  event.preventDefault();
  attempt(KEYS[event.code]);
}
