// Holds an engine that searches, so that the page never waits for one. Its name is its game's.
import { openCordon } from "../../cordon";
import { download, Gtp } from "./gtp";
import { LIGHT_ENGINE } from "./modules";
import type { Answer, Question } from "./searcher";

declare const FULL_ENGINE: string;

const engine = download(self.name === "reversi" ? FULL_ENGINE : LIGHT_ENGINE).then(openCordon).then((cordon) => {
  const gtp = new Gtp(cordon);
  gtp.send("cordon-set hash 32");
  gtp.send(`set_game ${self.name}`);
  return gtp;
});
engine.catch(() => {});
let loaded = "";

function answer(gtp: Gtp, { sgf, path, fed, commands }: Question): string {
  // Loading would forget what the last search of this position found.
  const wanted = sgf ? `${path} ${sgf}` : "";
  if (sgf && wanted !== loaded) gtp.load(sgf, path);
  loaded = wanted;
  if (fed) gtp.feed(fed);
  return commands.map((command) => gtp.send(command)).at(-1) ?? "";
}

onmessage = async ({ data }: MessageEvent<Question>) => {
  let result: Answer;
  try {
    result = { reply: answer(await engine, data) };
  } catch (error) {
    result = { error: (error as Error).message };
  }
  postMessage(result);
};
