// The WebAssembly module under Node.js, as its npm package has it.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { resolve } from "node:path";
import { after, test } from "node:test";

const folder = mkdtempSync(`${tmpdir()}/cordon-`);
after(() => rmSync(folder, { recursive: true }));
const packed = execFileSync("npm", ["pack", "--silent", resolve(process.env.CORDON_WEB)], { cwd: folder, encoding: "utf8" });
execFileSync("tar", ["xf", packed.trim()], { cwd: folder });
const { openCordon } = await import(`${folder}/package/cordon.js`);

test("the package has type declarations", () => {
  assert(readdirSync(`${folder}/package`).includes("cordon.d.ts"));
});

test("it answers as the program does", async () => {
  const lines = ["cordon-set seed 1", "cordon-set depth 12", "cordon-bench", "genmove b", "cordon-analyze w", "play b z9",
    "set_game dots", "boardsize 12:10", "cordon-start cross", "cordon-set depth 0", "cordon-set nodes 40", "cordon-set book off",
    "genmove b", "genmove w", "cordon-analyze b", "cordon-tactics b", "cordon-load (;GM[40]CA[KOI8-R]PB[%E1]SZ[5];B[aa])", "showboard"];
  const cordon = await openCordon(), untimed = (text) => text.replace(/ nodes, .*/, "");
  const native = execFileSync(process.env.CORDON, { input: lines.join("\n"), encoding: "utf8" });
  assert.equal(untimed(lines.map((line) => cordon.send(line)).join("")), untimed(native));
  cordon.close();
  assert.throws(() => cordon.send("name"), /closed/);
});

test("live analysis streams until it is stopped", async () => {
  const cordon = await openCordon();
  let reports = 0;
  const printed = cordon.send("lz-analyze 1", (text) => text.startsWith("info") && ++reports === 3 && cordon.stop());
  assert.match(printed, /^=\n(info move .*\n){3,4}\n$/);
  assert.match(cordon.send("loadsgf game.sgf"), /^\? /);
  assert.equal(cordon.send("name"), "= cordon\n\n");
});

test("a table that 32 bits cannot hold is refused, and so is a command from write", async () => {
  const cordon = await openCordon();
  for (const size of [2048, 4096, 4097]) assert.match(cordon.send(`cordon-set hash ${size}`), /^\? cannot allocate/);
  assert.throws(() => cordon.send("name", () => cordon.send("name")), /cannot be called from write/);
  assert.equal(cordon.send("cordon-get hash"), "= 64\n\n");
});

const DOTS = ["set_game dots", "boardsize 12:10", "cordon-set seed 1", "cordon-set nodes 40", "cordon-set book off", "cordon-start cross"];

test("a table takes no memory until it is used", async () => {
  const cordon = await openCordon(), before = process.memoryUsage.rss();
  for (const line of [...DOTS, "cordon-set hash 512", "genmove b"]) assert.match(cordon.send(line), /^=/);
  assert(process.memoryUsage.rss() - before < 128 * 2 ** 20);
});

test("memory that is used again starts clean", async () => {
  const rounds = [8, 4, 16, 2].flatMap((size) => [`cordon-set hash ${size}`, "set_game othello", "cordon-set nodes 0", "cordon-set depth 9",
    "play b f5", "cordon-analyze w", "cordon-set depth 0", ...DOTS, "cordon-analyze b"]);
  const cordon = await openCordon();
  assert.equal(rounds.map((line) => cordon.send(line)).join(""), execFileSync(process.env.CORDON, { input: rounds.join("\n"), encoding: "utf8" }));
});
