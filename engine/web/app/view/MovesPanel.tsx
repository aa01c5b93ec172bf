// The game's tree, with its comments and names.
import type { ComponentChild } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { pointOf } from "../../shared/board";
import type { Side, TreeNode } from "../engine/gtp";
import { attempt, place, snapshot } from "../state/game";
import { deleteMove, goTo, isChoice, isOnMainLine, promote, setComment, setName } from "../state/moves";
import { t, type Message } from "../state/settings";
import { mainMoves, verdicts } from "../state/thinking";
import { Button, sideName } from "./parts";

const WORDS: Record<string, Message> = { pass: "pass", ground: "ground", resign: "resign" };
const GRAVE = 0.25;
/* Deeper variations are listed without further brackets, since each costs a level of the stack. */
const DEEPEST_SHOWN = 100;

/** A line from `first` on, with the variations of each move after it. */
function listLine(first: TreeNode, firstNumber: number, marks: Map<TreeNode, string>, depth: number): ComponentChild[] {
  const items = [];
  let number = firstNumber;
  for (let node: TreeNode | undefined = first; node; node = node.children[0]) {
    const move = pointOf(node.move.slice(2));
    const mark = marks.get(node) ?? "";
    const target = node;
    if (isChoice(node))
      items.push(
        <button key={node.id} type="button" class={mark && "mistake"} aria-current={node === snapshot.value.node} onClick={() => attempt(() => goTo(target))}>
          <small>{number}</small> {move in WORDS ? t(WORDS[move]) : move}{mark}
        </button>,
      );
    if (node.comment) items.push(<span key={`comment ${node.id}`} class="quiet prose">{node.comment}</span>);
    const others = node.parent?.children[0] === node && depth < DEEPEST_SHOWN ? node.parent.children.slice(1) : [];
    for (const other of others) items.push(<div key={`line ${other.id}`} class="variation">{listLine(other, number, marks, depth + 1)}</div>);
    number += Number(isChoice(node));
  }
  return items;
}

function Name({ side }: { side: Side }) {
  const { black, white } = snapshot.value.game;
  return (
    <label>
      <span>{sideName(side)}</span>
      <input id={`rename-${side}`} value={side === "b" ? black : white} placeholder={t("name")} onInput={({ currentTarget }) => attempt(() => setName(side, currentTarget.value))} />
    </label>
  );
}

export function MovesPanel() {
  const { root, node } = snapshot.value;
  const list = useRef<HTMLDivElement>(null);
  const marks = new Map(mainMoves.value.map((each, turn) => {
    const gravity = verdicts.value[turn]?.gravity ?? 0;
    return [each, gravity > GRAVE ? "??" : gravity ? "?" : ""];
  }));
  useLayoutEffect(() => {
    const current = list.current?.querySelector<HTMLElement>("[aria-current=true]");
    list.current?.scrollTo(0, (current?.offsetTop ?? 0) - list.current.clientHeight / 2);
  }, [place.value]);
  return (
    <>
      <div id="tree" ref={list}>
        <button type="button" aria-current={node === root} onClick={() => attempt(() => goTo(root))}>{t("start")}</button>
        {listLine(root, 1, marks, 0)}
      </div>
      <p>
        <Button name="promote" press={promote} disabled={isOnMainLine.value} />
        <Button name="deleteMove" press={deleteMove} disabled={node === root} />
      </p>
      <textarea id="comment" rows={2} aria-label={t("comment")} placeholder={t("comment")} value={node.comment} onInput={({ currentTarget }) => attempt(() => setComment(currentTarget.value))} />
      <div class="fields"><Name side="b" /><Name side="w" /></div>
    </>
  );
}
