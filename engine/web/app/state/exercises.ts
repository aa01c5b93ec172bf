// Problems and drills. They take over the board, and the stored game waits.
import { signal } from "@preact/signals";
import type { GameName, GameRecord, Side } from "../engine/gtp";
import { shown, spare } from "../engine/rules";
import { search } from "../engine/searcher";
import { commit, lastGameId, place, showExercise, showGame, snapshot, whenSaved } from "./game";
import { database } from "./library";
import { changeSettings, settings } from "./settings";

export interface Problem {
  kind: "problem";
  game: GameName;
  number: number;
  grade: number;
  sgf: string;
  outcome?: "judging" | "right" | "wrong" | "shown";
  /** A wrong move, and what meets it. */
  refutation?: string[];
}

export interface Drill {
  kind: "drill";
  repertoire: string;
  colour: Side;
  right: boolean;
  ended: boolean;
  known: number;
  positions: number;
  expected: string;
  progress: string;
}

export const exercise = signal<Problem | Drill | undefined>(undefined);

function listProblems(game: GameName) {
  spare.send(`set_game ${game}`);
  spare.send("cordon-feed-problems");
  return spare.json<GameRecord[]>("cordon-records").map(({ sgf }, index) => ({ sgf, number: index + 1, grade: Number(/XG\[(\d)/.exec(sgf)?.[1]) }));
}

/** The first of that grade after `after` that is not solved yet, or else just the next. */
export function startProblem(game: GameName, grade: number, after = 0): void {
  const graded = listProblems(game).filter((problem) => problem.grade === grade);
  const inTurn = [...graded.filter(({ number }) => number > after), ...graded];
  const problem = inTurn.find(({ number }) => !settings.value.solved.includes(`${game} ${number}`)) ?? inTurn[0];
  shown.load(problem.sgf, []);
  showExercise();
  exercise.value = { kind: "problem", game, ...problem };
}

async function answerProblem(problem: Problem, point: string) {
  const asked = place.value;
  // An illegal move is refused here, and is no attempt.
  spare.load(problem.sgf, []);
  spare.send(`play ${snapshot.value.position.next} ${point}`);
  exercise.value = { ...problem, outcome: "judging", refutation: undefined };
  const question = { sgf: problem.sgf, path: [], commands: ["cordon-set move-time 0", `cordon-try ${point}`] };
  const reply = await search(problem.game, question).finally(() => asked === place.value && (exercise.value = problem));
  const { right, refutation }: { right: boolean; refutation: string[] } = JSON.parse(reply);
  if (asked !== place.value) return;
  exercise.value = right ? { ...problem, outcome: "right", refutation: undefined } : { ...problem, outcome: "wrong", refutation: [point, ...refutation] };
  if (!right) return;
  changeSettings({ solved: [...settings.value.solved, `${problem.game} ${problem.number}`] });
  shown.send(`play ${snapshot.value.position.next} ${point}`);
  commit();
}

async function noteDrill(drill: Pick<Drill, "repertoire">, command: string) {
  const reply = shown.json<Omit<Drill, "kind" | "repertoire">>(command);
  exercise.value = { kind: "drill", repertoire: drill.repertoire, ...reply };
  showExercise();
  await database.put("progress", reply.progress, snapshot.value.game.game);
}

export async function startDrill(repertoire: string, colour: Side): Promise<void> {
  const progress = (await database.get("progress", snapshot.value.game.game)) ?? "";
  shown.feed(repertoire);
  await noteDrill({ repertoire }, `cordon-drill ${colour} ${progress}`);
}

export async function answerExercise(point: string): Promise<void> {
  const now = exercise.value;
  if (now?.kind === "drill" && !now.ended) await noteDrill(now, `cordon-drill-answer ${point}`);
  if (now?.kind === "problem" && (!now.outcome || now.outcome === "wrong")) await answerProblem(now, point);
}

export async function showAnswer(): Promise<void> {
  const now = exercise.value;
  if (now?.kind === "drill") await noteDrill(now, "cordon-drill-answer");
  if (now?.kind !== "problem") return;
  shown.send(`cordon-goto ${snapshot.value.root.children[0].id}`);
  commit();
  exercise.value = { ...now, outcome: "shown", refutation: undefined };
}

export async function nextExercise(): Promise<void> {
  const now = exercise.value;
  if (now?.kind === "drill") await startDrill(now.repertoire, now.colour);
  if (now?.kind === "problem") startProblem(now.game, now.grade, now.number);
}

export async function stopExercise(): Promise<void> {
  await whenSaved();
  const game = await database.get("games", lastGameId());
  if (game) showGame(game);
}
