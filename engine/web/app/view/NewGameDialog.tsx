import { signal } from "@preact/signals";
import { startGame, type NewGame } from "../state/files";
import { t, type Message } from "../state/settings";
import { Dialog } from "./Dialog";
import { LEVELS, personOptions, Select } from "./parts";

const form = signal<NewGame>({ game: "reversi", person: "b", level: 3, minutes: 0, increment: 0, start: "cross", rules: "russian", width: 39, height: 32, komi: 0, handicap: 0 });

function change(key: keyof NewGame) {
  return (value: string) => (form.value = { ...form.value, [key]: typeof form.value[key] === "number" ? Number(value) : value });
}

function NumberField({ name, least, step = 1 }: { name: keyof NewGame & Message; least?: number; step?: number | "any" }) {
  return (
    <label>
      <span>{t(name)}</span>
      <input id={name} type="number" required min={least} step={step} defaultValue={`${form.peek()[name]}`} onInput={({ currentTarget }) => change(name)(currentTarget.value)} />
    </label>
  );
}

export function NewGameDialog() {
  const { game, person, level, start, rules, handicap, minutes } = form.value;
  const isDots = game === "dots";
  const starts: [string, Message][] = isDots
    ? [["cross", "cross"], ["double-cross", "doubleCross"], ["four-crosses", "fourCrosses"], ["empty", "emptyField"], ["random", "randomOpening"]]
    : [["cross", "usualStart"], ["random", "randomOpening"]];
  const handicaps = (isDots ? [0, 2, 3, 4, 5, 6, 7, 8, 9] : [0, 1, 2, 3, 4]).map((count) => [count, count || t("none")] as const);
  const chooseGame = (value: string) => (form.value = { ...form.value, game: value === "dots" ? "dots" : "reversi", start: "cross", handicap: 0 });
  return (
    <Dialog title="newGame" verb="begin" submit={() => startGame(form.value)}>
      <div class="fields">
        <Select id="game" label="game" value={game} options={[["reversi", t("reversi")], ["dots", t("dots")]]} change={chooseGame} />
        <Select id="side" label="youPlay" value={person} options={personOptions(!isDots)} change={change("person")} />
        {isDots && <Select id="rules" label="rules" value={rules} options={[["russian", t("russianRules")], ["polish", t("polishRules")]]} change={change("rules")} />}
        {isDots && <NumberField name="komi" step={0.5} />}
        {isDots && <NumberField name="width" />}
        {isDots && <NumberField name="height" />}
        <Select id="strength" label="level" value={level} options={LEVELS} change={change("level")} />
        <Select id="handicap" label={isDots ? "handicapDots" : "handicapCorners"} value={handicap} options={handicaps} change={change("handicap")} />
        <NumberField name="minutes" least={0} step="any" />
        {minutes > 0 && <NumberField name="increment" least={0} />}
        {!handicap && <Select id="start" label="start" value={start} options={starts.map(([key, message]) => [key, t(message)])} change={change("start")} />}
      </div>
    </Dialog>
  );
}
