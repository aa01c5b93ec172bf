// My games, and the bin.
import { useSignal } from "@preact/signals";
import { deleteGame, dialog, saveFile } from "../state/files";
import { attempt, showGame, storedId } from "../state/game";
import { emptyBin, library, markDeleted, type StoredGame } from "../state/library";
import { settings, t } from "../state/settings";
import { Dialog } from "./Dialog";
import { Button } from "./parts";

const PAGE = 50;

function titleOf({ black, white, game }: StoredGame): string {
  return black || white ? `${black || "?"} – ${white || "?"}` : t(game);
}

function Row({ game }: { game: StoredGame }) {
  const open = () => {
    showGame(game, game.opened && !game.path.length);
    dialog.value = undefined;
  };
  const date = game.date || new Date(game.changed).toLocaleString(settings.value.language, { dateStyle: "medium", timeStyle: "short" });
  return (
    <li>
      <button type="button" class="game" aria-current={game.id === storedId()} disabled={game.deleted} onClick={() => attempt(open)}>
        {titleOf(game)} <span class="quiet">{[(game.black || game.white) && t(game.game), date, game.result].filter(Boolean).join(" · ")}</span>
      </button>
      <button type="button" class="bin" onClick={() => attempt(() => (game.deleted ? markDeleted(game.id, false) : deleteGame(game)))}>{t(game.deleted ? "restore" : "delete")}</button>
    </li>
  );
}

export function GamesDialog() {
  const filter = useSignal("");
  const inBin = useSignal(false);
  const shown = useSignal(PAGE);
  const kept = library.value.filter(({ deleted }) => !deleted);
  const fits = (game: StoredGame) => Boolean(game.deleted) === inBin.value && `${titleOf(game)} ${game.date}`.toLowerCase().includes(filter.value.toLowerCase());
  const listed = library.value.filter(fits);
  return (
    <Dialog title="myGames">
      <p>
        <input id="filter" type="search" aria-label={t("search")} placeholder={t("search")} onInput={({ currentTarget }) => (filter.value = currentTarget.value)} />
        <Button name="exportAll" press={() => saveFile("cordon-games.sgf", kept.map(({ sgf }) => sgf).join(""))} />
        <Button name="bin" pressed={inBin.value} press={() => (inBin.value = !inBin.value)} />
        {inBin.value && <Button name="emptyBin" disabled={kept.length === library.value.length} press={emptyBin} />}
      </p>
      <ul id="games">{listed.slice(0, shown.value).map((game) => <Row key={game.id} game={game} />)}</ul>
      {!listed.length && <p class="quiet">{t("none")}</p>}
      {listed.length > shown.value && <Button name="more" press={() => (shown.value += PAGE)}>{t("more", { left: listed.length - shown.value })}</Button>}
    </Dialog>
  );
}
