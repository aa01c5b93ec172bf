import { cellOf, drawBoard, percent, signed, type Scene, type Shape } from "../shared/board";
import { addButton, addRow, bindKeys, byId, sideName } from "./page";

type Board = Pick<Scene, "cells" | "outlines" | "last">;

/** See docs/study.md. */
interface Branch extends Board {
  parent: number;
  line: string;
  move: string;
  games: number;
  score: number | null;
  own: boolean;
  share: number;
  likelihood: number;
  leaves_book: boolean;
  transposes: boolean;
  value?: number;
  loss?: number;
  best?: string;
  reply?: string;
}

interface Preparation extends Shape, Board {
  player: string;
  colour: string;
  games: number;
  wins: number;
  draws: number;
  losses: number;
  moves: Branch[];
  aims: number[];
  costliest: number[];
  book_exits: number[];
}

const START = -1;
const loses = (branch: Branch) => (branch.loss ?? 0) >= 0.5;
const countGames = (count: number) => `${count} game${count === 1 ? "" : "s"}`;

function describe(branch: Branch): string {
  return [
    `${branch.line}. ${branch.own ? "They" : "Their opponents"} played ${branch.move} in ${countGames(branch.games)}.`,
    loses(branch) && `It loses ${branch.loss?.toFixed(1)} against ${branch.best}.`,
    branch.reply && `The best answer is ${branch.reply}, which is ringed, and scores ${signed(-(branch.value ?? 0))}.`,
    branch.leaves_book && "It leaves the book.",
    branch.transposes && "It transposes to a commoner line.",
  ].filter(Boolean).join(" ");
}

export function showPreparation(preparation: Preparation): void {
  const { moves } = preparation;
  const childrenOf = (parent: number) => [...moves.keys()].filter((index) => moves[index].parent === parent);
  let shown = START;

  function show(index: number) {
    shown = index;
    const branch: Branch | undefined = moves[index];
    const { cells, outlines, last } = branch ?? preparation;
    drawBoard(byId("board"), preparation, { cells, outlines, last, ringed: cellOf(preparation, branch?.reply ?? "") });
    byId("verdict").textContent = branch ? describe(branch) : "The start. Pick a move, or a line below.";
    byId("branches").replaceChildren();
    for (const child of childrenOf(index)) {
      const next = moves[child];
      const texts = [next.move, next.games, percent(next.share), next.score === null ? "" : percent(next.score), next.loss?.toFixed(1) ?? ""];
      addRow(byId("branches"), texts, loses(next), () => show(child));
    }
  }

  function listLines(name: "aims" | "costliest" | "book_exits", remark: (branch: Branch) => string) {
    for (const index of preparation[name]) addButton(byId(name), `${moves[index].line} (${remark(moves[index])})`, () => show(index));
    if (!preparation[name].length) byId(name).textContent = "None.";
  }

  document.title = byId("title").textContent = `${preparation.player} as ${sideName(preparation, preparation.colour)}`;
  byId("about").textContent = `${countGames(preparation.games)}: ${preparation.wins} won, ${preparation.draws} drawn and ${preparation.losses} lost.`;
  listLines("aims", (branch) => `${percent(branch.likelihood)} of the time; answer ${branch.reply}`);
  listLines("costliest", (branch) => `loses ${branch.loss?.toFixed(1)} in ${countGames(branch.games)}`);
  listLines("book_exits", (branch) => countGames(branch.games));
  bindKeys({
    Home: () => show(START),
    ArrowLeft: () => show(moves[shown]?.parent ?? START),
    ArrowRight: () => show(childrenOf(shown)[0] ?? shown),
  });
  show(preparation.aims[0] ?? START);
}
