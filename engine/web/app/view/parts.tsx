// Small things that every panel uses.
import type { Signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import type { Side } from "../engine/gtp";
import { attempt, snapshot } from "../state/game";
import { t, type Message } from "../state/settings";

export function sideName(side: Side | string, isDiscs = snapshot.value.position.baize): string {
  const isFirst = side[0].toLowerCase() === "b";
  if (isDiscs) return t(isFirst ? "black" : "white");
  return t(isFirst ? "blue" : "red");
}

interface ButtonProps {
  /** Its id, and its text unless it has children. */
  name: Message;
  press: () => unknown;
  disabled?: boolean;
  main?: boolean;
  pressed?: boolean;
  children?: ComponentChildren;
}

export function Button({ name, press, disabled, main, pressed, children }: ButtonProps) {
  return (
    <button type="button" id={name} class={main ? "main" : undefined} disabled={disabled} aria-pressed={pressed} onClick={() => attempt(press)}>
      {children ?? t(name)}
    </button>
  );
}

export function IconButton({ name, press, disabled, icon }: ButtonProps & { icon: string }) {
  return <button type="button" id={name} disabled={disabled} aria-label={t(name)} title={t(name)} onClick={() => attempt(press)}>{icon}</button>;
}

export function Toggle({ name, state }: { name: Message; state: Signal<boolean> }) {
  return <Button name={name} pressed={state.value} press={() => (state.value = !state.value)} />;
}

interface SelectProps {
  id: string;
  label: Message;
  value: string | number;
  options: (readonly [string | number, string | number])[];
  change: (value: string) => unknown;
}

export function Select({ id, label, value, options, change }: SelectProps) {
  return (
    <label>
      <span>{t(label)}</span>
      <select id={id} value={value} onChange={({ currentTarget }) => attempt(() => change(currentTarget.value))}>
        {options.map(([key, text]) => <option key={key} value={key}>{text}</option>)}
      </select>
    </label>
  );
}

export const LEVELS = Array.from({ length: 10 }, (_, index) => [index + 1, index + 1] as const);

export function personOptions(isDiscs: boolean): [string, string][] {
  return [["b", sideName("b", isDiscs)], ["w", sideName("w", isDiscs)], ["bw", t("bothSides")]];
}
