// Starts the page.
import { effect, signal } from "@preact/signals";
import { render } from "preact";
import { startRules } from "./engine/rules";
import { editor } from "./state/editor";
import { exercise } from "./state/exercises";
import { dialog, openLink, openText, startFirstGame } from "./state/files";
import { attempt, complain, lastGameId, pending, showGame, snapshot, unsaved } from "./state/game";
import { database, openLibrary } from "./state/library";
import { carryOverOldGame } from "./state/migration";
import { watchMoves } from "./state/moves";
import { t } from "./state/settings";
import { hasWork, startThinking } from "./state/thinking";
import { App } from "./view/App";
import { isTyping, onKey } from "./view/keys";

const failure = signal("");

async function showFirstGame() {
  try {
    const game = (await carryOverOldGame()) ?? (await database.get("games", lastGameId()));
    if (game) return showGame(game);
  } catch (error) {
    complain(error);
  }
  startFirstGame("reversi");
}

function listen() {
  document.addEventListener("keydown", onKey);
  document.addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text");
    if (text && !dialog.value && !isTyping(event)) attempt(() => openText(text));
  });
  addEventListener("hashchange", () => attempt(openLink));
  addEventListener("beforeunload", (event) => unsaved.value && event.preventDefault());
  let shownId = snapshot.value.game.id;
  effect(() => {
    if (!snapshot.value.isExercise) exercise.value = undefined;
    if (snapshot.value.game.id !== shownId) editor.value = undefined;
    shownId = snapshot.value.game.id;
  });
  effect(() => document.body.setAttribute("aria-busy", `${hasWork.value || unsaved.value > 0 || pending.value > 0}`));
}

async function start() {
  failure.value = "";
  render(<Starting />, document.body);
  try {
    await Promise.all([startRules(), openLibrary()]);
  } catch (error) {
    failure.value = (error as Error).message;
    return;
  }
  await showFirstGame();
  await openLink().catch(complain);
  watchMoves();
  startThinking();
  render(<App />, document.body);
  listen();
  navigator.serviceWorker?.register("offline.js").catch(() => {});
}

function Starting() {
  return (
    <main class="starting">
      <h1>cordon</h1>
      <p role="status">{failure.value ? t("engineFailed", { cause: failure.value }) : t("loading")}</p>
      {failure.value && <button id="retry" onClick={start}>{t("retry")}</button>}
    </main>
  );
}

start();
