// What both reports do with report.html.
import { add, type Shape } from "../shared/board";

export function byId(id: string): HTMLElement {
  return document.getElementById(id) as HTMLElement;
}

export function sideName(shape: Shape, colour: string): string {
  if (shape.baize) return colour === "black" ? "Black" : "White";
  return colour === "black" ? "Blue" : "Red";
}

export function addButton(parent: Element, text: string, press: () => void, attributes = {}): void {
  add(parent, "button", attributes, text).addEventListener("click", press);
}

export function addRow(parent: Element, cells: (string | number)[], isMistake: boolean, press: () => void): void {
  const row = add(parent, "tr", { class: isMistake ? "mistake" : "" });
  for (const text of cells) add(row, "td", {}, text);
  row.addEventListener("click", press);
}

/** A key may have a button of the same id. */
export function bindKeys(actions: Record<string, () => void>): void {
  for (const [key, action] of Object.entries(actions)) byId(key)?.addEventListener("click", action);
  document.onkeydown = (event) => {
    if (!Object.hasOwn(actions, event.key) || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    actions[event.key]();
  };
}
