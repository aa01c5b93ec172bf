// cordon's commands as the page uses them. docs/embedding.md describes the replies.
import type { Cordon } from "../../cordon";
import type { Scene, Shape } from "../../shared/board";

export type Side = "b" | "w";
export type GameName = "reversi" | "dots";

export interface Position extends Shape, Scene {
  game: GameName;
  moves: string[];
  /** Who moves next, once a forced pass has been made. */
  next: Side;
  next_legal: number[];
  must_pass: boolean;
  tally: [number, number];
  margin: number;
  komi: number;
  wins_by_grounding: boolean;
  ending: "" | "ground" | "pass";
  opening: string;
  result: string;
}

export interface GameRecord {
  game: GameName;
  black: string;
  white: string;
  date: string;
  result: string;
  sgf: string;
}

export interface TreeNode {
  id: number;
  /** Such as "b f5". It is empty for a node that has none. */
  move: string;
  comment: string;
  parent?: TreeNode;
  children: TreeNode[];
}

/** A node as the choice of a child at each step, which outlasts saving and loading. */
export type Path = number[];

/* A line holds 1 MiB, and a byte may take three. */
const FED_BYTES = 300_000;

function escapeBytes(bytes: Uint8Array): string {
  return Array.from(bytes, (byte) => (byte > 37 && byte < 127 ? String.fromCharCode(byte) : `%${byte.toString(16).padStart(2, "0")}`)).join("");
}

/** Any text as one word of a command. */
export function escapeText(text: string): string {
  return escapeBytes(new TextEncoder().encode(text));
}

export function pathTo(node: TreeNode): Path {
  const path = [];
  for (let step = node; step.parent; step = step.parent) path.push(step.parent.children.indexOf(step));
  return path.reverse();
}

/** The nodes that first children lead through, from this one on. */
export function lineFrom(node: TreeNode): TreeNode[] {
  const line = [];
  for (let step: TreeNode | undefined = node; step; step = step.children[0]) line.push(step);
  return line;
}

export class Gtp {
  constructor(private cordon: Cordon) {}

  /** The reply's text. A refusal is thrown. */
  send(command: string): string {
    const reply = this.cordon.send(command.replaceAll("\n", " "));
    if (!reply.startsWith("=")) throw new Error(reply.slice(1).trim());
    return reply.slice(1).trim();
  }

  json<Reply>(command: string): Reply {
    return JSON.parse(this.send(command));
  }

  /** Text is Unicode already, whatever it says of itself. Bytes are those of a binary format. */
  feed(file: string | Uint8Array): void {
    const bytes = typeof file === "string" ? new TextEncoder().encode(file) : file;
    this.send(`cordon-set encoding ${typeof file === "string" ? "UTF-8" : "auto"}`);
    this.send("cordon-feed");
    for (let at = 0; at < bytes.length; at += FED_BYTES) this.send(`cordon-feed ${escapeBytes(bytes.subarray(at, at + FED_BYTES))}`);
  }

  tree(): { root: TreeNode; node: TreeNode } {
    const reply = this.json<{ node: number; nodes: { id: number; parent: number; move: string; comment: string }[] }>("cordon-tree");
    const nodes = new Map<number, TreeNode>();
    for (const { id, parent, move, comment } of reply.nodes) {
      const node = { id, move, comment, parent: nodes.get(parent), children: [] };
      node.parent?.children.push(node);
      nodes.set(id, node);
    }
    return { root: nodes.get(0) as TreeNode, node: nodes.get(reply.node) as TreeNode };
  }

  /** With no path, it stays at the end of the main line. */
  load(sgf: string, path?: Path): void {
    this.feed(sgf);
    this.send("cordon-load");
    if (path) this.send(`cordon-goto ${path.reduce((node, choice) => node.children[choice] ?? node, this.tree().root).id}`);
  }
}

export async function download(url: string): Promise<ArrayBuffer> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url}: ${response.status} ${response.statusText}`);
  return response.arrayBuffer();
}
