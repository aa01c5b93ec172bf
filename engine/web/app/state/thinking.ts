// All that needs a search. What to do next follows from the state alone, one short job at a time,
// since a worker cannot be interrupted without special headers.
import { computed, effect, signal } from "@preact/signals";
import type { Verdict } from "../../shared/verdicts";
import { lineFrom } from "../engine/gtp";
import { search } from "../engine/searcher";
import { place, review, snapshot, storedId } from "./game";
import { database, library } from "./library";
import { isCordonsTurn, play, secondsLeft } from "./moves";

export interface Analysis {
  moves: { move: string; score: number; chance: number; exact: boolean; pv: string[] }[];
  danger: number[][];
  slices: number;
}

export interface Lookup {
  book: { move: string; score: number }[];
  explored: { games: number; moves: { move: string; games: number; wins: number; draws: number; losses: number }[] };
}

const MOST_SLICES = 60;
const SLICE_SECONDS = 0.3;

export const analyses = signal(false);
export const reviews = signal(false);
export const looksUp = signal(false);
export const showsThreats = signal(false);
export const wantsHint = signal(false);
export const wantsMove = signal(false);
export const isThinking = signal(false);
export const engineFault = signal("");

/** These three are of the position on the board. */
export const analysis = signal<Analysis | undefined>(undefined);
export const lookup = signal<Lookup | undefined>(undefined);
/** Enclosures that either side is working on: the colour, the dots that it lacks, and its points. */
export const enclosures = signal<[number, number, string[]][] | undefined>(undefined);

/** A resignation is left out, since a record tells of it only by its result. */
export const mainMoves = computed(() => lineFrom(snapshot.value.root).filter(({ move }) => move && !move.endsWith("resign")));
/** How many of those lead to the position on the board. */
export const shownTurn = computed(() => Math.min(snapshot.value.position.moves.length, mainMoves.value.length));

/** By turn of the main line, and one more. A kept review holds as far as the line is still the same. */
export const verdicts = computed(() => {
  const moves = [...mainMoves.value.map(({ move }) => move), undefined];
  const differs = moves.findIndex((move, turn) => move !== review.value?.moves[turn]);
  return moves.map((_, turn) => (differs < 0 || turn < differs ? review.value?.verdicts[turn] : undefined));
});

function ask(commands: string[], fed?: string): Promise<string> {
  const { game, sgf, path } = snapshot.value.game;
  return search(game, { sgf, path, fed, commands });
}

/** Its answer is dropped if the board has changed meanwhile. */
async function forThisPlace<Reply>(answer: Promise<Reply>, use: (reply: Reply) => void): Promise<void> {
  const asked = place.value;
  const reply = await answer;
  if (asked === place.value) use(reply);
}

function makeMove(): Promise<void> {
  const { game, position } = snapshot.value;
  const left = Math.max(secondsLeft(position.next) - 0.5, 0.01);
  const clock = game.clock ? `fischer ${left} ${game.clock.increment}` : "none";
  const commands = [`cordon-set level ${game.level}`, "cordon-set move-time 0", `kgs-time_settings ${clock}`, `reg_genmove ${position.next}`];
  return forThisPlace(ask(commands), (move) => {
    if (isCordonsTurn.value || wantsMove.value) play(move);
    wantsMove.value = false;
  });
}

function analyse(): Promise<void> {
  const slices = analysis.value?.slices ?? 0;
  const seconds = slices || wantsHint.value ? SLICE_SECONDS : SLICE_SECONDS / 3;
  return forThisPlace(ask([`cordon-set move-time ${seconds}`, `cordon-study ${snapshot.value.position.baize ? "" : 6}`]), (reply) => {
    analysis.value = { ...JSON.parse(reply), slices: slices + 1 };
  });
}

async function judge(turn: number): Promise<void> {
  const { game, sgf, id } = snapshot.value.game;
  const moves = mainMoves.value.map(({ move }) => move);
  const known = verdicts.value;
  const verdict: Verdict = JSON.parse(await search(game, { sgf, commands: ["cordon-set move-time 0", `cordon-review-move ${turn + 1}`] }));
  if (snapshot.value.game.id !== id) return;
  review.value = { moves, verdicts: known.with(turn, { ...verdict, move: moves[turn]?.slice(2) }) };
  await database.put("reviews", review.value, storedId());
}

async function lookUp(): Promise<void> {
  const { game } = snapshot.value.game;
  const fed = library.value.filter((each) => each.opened && !each.deleted && each.game === game).map(({ sgf }) => sgf).join("");
  const replies = Promise.all([ask(["cordon-book"]), fed ? ask(["cordon-explore"], fed) : '{"games": 0, "moves": []}']);
  await forThisPlace(replies, ([book, explored]) => (lookup.value = { book: JSON.parse(book), explored: JSON.parse(explored) }));
}

function findEnclosures(): Promise<void> {
  const replies = Promise.all(["b", "w"].map((side) => ask([`cordon-set move-time ${SLICE_SECONDS}`, `cordon-cycles ${side} 60`])));
  return forThisPlace(replies, (lists) => {
    const rows = lists.flatMap((list, colour) => list.split("\n").filter(Boolean).map((row) => ({ colour, words: row.split(" ") })));
    enclosures.value = rows.map(({ colour, words }) => [colour, Number(words[0]), words.slice(3)]);
  });
}

/** The most urgent first. */
const nextJob = computed(() => {
  const { position, isExercise } = snapshot.value;
  if (isExercise || engineFault.value) return undefined;
  const isOpen = !position.result;
  if (isCordonsTurn.value || (wantsMove.value && isOpen)) return makeMove;
  if (looksUp.value && !lookup.value) return lookUp;
  if (isOpen && (wantsHint.value || analyses.value || showsThreats.value) && !analysis.value) return analyse;
  if (isOpen && showsThreats.value && !position.baize && !enclosures.value) return findEnclosures;
  const turn = reviews.value ? verdicts.value.findLastIndex((verdict) => !verdict) : -1;
  if (turn >= 0) return () => judge(turn);
  const { slices = 0, moves = [] } = analysis.value ?? {};
  return isOpen && analyses.value && slices < MOST_SLICES && !moves.every(({ exact }) => exact) ? analyse : undefined;
});

/** Something that the person waits for. Deepening an analysis is not. */
export const hasWork = computed(() => Boolean(nextJob.value) && !(nextJob.value === analyse && analysis.value));

export function startThinking(): void {
  let last = place.value;
  effect(() => {
    if (place.value === last) return;
    last = place.value;
    analysis.value = lookup.value = enclosures.value = undefined;
    wantsMove.value = false;
    // A hint that was asked for while cordon thought is for the position after its move.
    wantsHint.value = wantsHint.peek() && hintWaits;
    hintWaits = false;
  });
  effect(() => {
    if (isThinking.value || !nextJob.value) return;
    isThinking.value = true;
    Promise.resolve()
      .then(() => nextJob.value?.())
      .catch((error: Error) => (engineFault.value = error.message))
      .finally(() => (isThinking.value = false));
  });
}

let hintWaits = false;

export function askForHint(): void {
  hintWaits = isCordonsTurn.value;
  wantsHint.value = true;
}
