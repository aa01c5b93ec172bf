// The board, and the buttons under it.
import { signal, useSignalEffect } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { drawBoard, nameOf, placeOf } from "../../shared/board";
import { editor, paint } from "../state/editor";
import { answerExercise, exercise } from "../state/exercises";
import { attempt, place, snapshot } from "../state/game";
import { goToEnd, goToStart, isCordonsTurn, playPoint, redo, undo, undoTarget } from "../state/moves";
import { t } from "../state/settings";
import { Button, IconButton, Toggle } from "./parts";
import { along, cursor, scene } from "./scene";

/* Where points are closer than this, the first tap only picks one. */
const LEAST_TOUCH_PIXELS = 28;
const ARROWS: Record<string, [number, number]> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const zoomed = signal(false);

function cellNear(x: number, y: number): number {
  const { width, height } = snapshot.value.position;
  const within = (line: number, side: number) => Math.max(0, Math.min(Math.round(line), side - 1));
  return within(y, height) * width + within(x, width);
}

function choose(cell: number): unknown {
  const { position } = snapshot.value;
  if (editor.value) return paint(cell);
  if (exercise.value) return answerExercise(nameOf(position, cell));
  return isCordonsTurn.value || playPoint(nameOf(position, cell));
}

function onClick(event: MouseEvent, isTouch: boolean) {
  const toScreen = (event.currentTarget as SVGSVGElement).getScreenCTM() as DOMMatrix;
  const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(toScreen.inverse());
  const { position } = snapshot.value;
  const cell = cellNear(x, y);
  const [nearX, nearY] = placeOf(position, cell);
  // A finger that aims at the edge may well land beside the board.
  const reach = isTouch ? Math.max(0.5, LEAST_TOUCH_PIXELS / toScreen.a) : 0.5;
  if (Math.abs(x - nearX) > reach || Math.abs(y - nearY) > reach) return;
  if (isTouch && toScreen.a < LEAST_TOUCH_PIXELS && cell !== cursor.value && !editor.value) cursor.value = cell;
  else attempt(() => choose(cell));
}

function onKeyDown(event: KeyboardEvent) {
  const { position } = snapshot.value;
  const step = ARROWS[event.key];
  const [x, y] = placeOf(position, cursor.value);
  if (!(event.currentTarget as Element).matches(".keyed")) return;
  if (step) cursor.value = cursor.value < 0 ? cellNear(position.width / 2, position.height / 2) : cellNear(x + step[0], y + step[1]);
  else if ((event.key === "Enter" || event.key === " ") && cursor.value >= 0) attempt(() => choose(cursor.value));
  else return;
  event.preventDefault();
}

/** Brings the picked point, or else the last move, to the middle of the frame. */
function centre(svg: SVGSVGElement) {
  const { position } = snapshot.peek();
  const cell = [cursor.peek(), position.last, cellNear(position.width / 2, position.height / 2)].find((each) => each >= 0) as number;
  const { x, y } = new DOMPoint(...placeOf(position, cell)).matrixTransform(svg.getScreenCTM() as DOMMatrix);
  const frame = svg.parentElement as HTMLElement;
  const box = frame.getBoundingClientRect();
  frame.scrollBy(x - box.left - box.width / 2, y - box.top - box.height / 2);
}

function Field() {
  const svg = useRef<SVGSVGElement>(null);
  const isTouch = useRef(false);
  const { position } = snapshot.value;
  const drawn = scene.value;
  const isZoomed = zoomed.value && !position.baize;
  // After a click the arrows step through the game, and after Tab they pick a point.
  const markFocus = () => svg.current?.classList.toggle("keyed", svg.current.matches(":focus-visible"));
  useLayoutEffect(() => {
    const board = svg.current as SVGSVGElement;
    const isKeyed = board.matches(".keyed");
    drawBoard(board, position, drawn);
    board.classList.toggle("keyed", isKeyed);
  }, [drawn]);
  useLayoutEffect(() => centre(svg.current as SVGSVGElement), [isZoomed]);
  useSignalEffect(() => {
    void place.value;
    along.value = 0;
    const { width, height } = snapshot.peek().position;
    if (!svg.current?.matches(".keyed:focus") || cursor.peek() >= width * height) cursor.value = -1;
  });
  return (
    <div id="frame" class={isZoomed ? "zoomed" : undefined}>
      <svg id="board" ref={svg} tabindex={0} role="application" aria-label={t("boardHelp")} onFocus={markFocus} onKeyDown={onKeyDown}
        onPointerDown={({ pointerType }) => (isTouch.current = pointerType === "touch")} onClick={(event) => onClick(event, isTouch.current)} />
    </div>
  );
}

export function Board() {
  const { position, node, isExercise } = snapshot.value;
  const isFixed = isExercise || Boolean(editor.value);
  const isAtEnd = isFixed || !node.children.length;
  return (
    <div id="left">
      <Field />
      <div class="under">
        <IconButton name="toStart" icon="⇤" press={goToStart} disabled={isFixed || !undoTarget.value} />
        <IconButton name="undo" icon="←" press={undo} disabled={isFixed || !undoTarget.value} />
        <IconButton name="redo" icon="→" press={redo} disabled={isAtEnd} />
        <IconButton name="toEnd" icon="⇥" press={goToEnd} disabled={isAtEnd} />
        {!position.baize && <Toggle name="zoom" state={zoomed} />}
        {cursor.value >= 0 && <Button name="confirm" main press={() => choose(cursor.value)}>✓ {nameOf(position, cursor.value)}</Button>}
      </div>
    </div>
  );
}
