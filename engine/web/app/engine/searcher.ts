// Asks a game's worker, which is started when it is first needed.
import { signal } from "@preact/signals";
import type { GameName, Path } from "./gtp";

export interface Question {
  /** The game to ask about, and the place in it. */
  sgf?: string;
  path?: Path;
  fed?: string;
  /** The last one's reply is the answer. */
  commands: string[];
}

export type Answer = { reply: string } | { error: string };

const workers = new Map<GameName, { worker: Worker; waiting: ((answer: Answer) => void)[] }>();
/** The games whose engines have not answered yet. */
export const loading = signal<GameName[]>([]);

function startWorker(game: GameName) {
  const worker = new Worker("worker.js", { type: "module", name: game });
  const waiting: ((answer: Answer) => void)[] = [];
  const settle = (answer: Answer) => {
    if (loading.value.includes(game)) loading.value = loading.value.filter((other) => other !== game);
    // A worker that has failed once is not trusted again.
    if ("error" in answer) {
      worker.terminate();
      workers.delete(game);
    }
    for (const resolve of waiting.splice(0, "error" in answer ? Infinity : 1)) resolve(answer);
  };
  worker.onmessage = ({ data }) => settle(data);
  worker.onerror = () => settle({ error: "worker.js could not be started" });
  workers.set(game, { worker, waiting });
  loading.value = [...loading.value, game];
  return { worker, waiting };
}

export async function search(game: GameName, question: Question): Promise<string> {
  const { worker, waiting } = workers.get(game) ?? startWorker(game);
  worker.postMessage(question);
  const answer = await new Promise<Answer>((resolve) => waiting.push(resolve));
  if ("error" in answer) throw new Error(answer.error);
  return answer.reply;
}
