#!/usr/bin/env node
// Times the Dots search of WebAssembly modules in Chromium, in turns. Run `make web` first.
// usage: benchmark_wasm.mjs MODULE.wasm...    The ratios are to the first.
import { execFileSync } from "node:child_process";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";

const root = new URL("..", import.meta.url);
const { chromium } = createRequire(new URL("engine/web/", root))("playwright-core");
const modules = process.argv.slice(2);

// This runs in the page. The positions come from a game of the first module's, on 39x32.
async function evaluationsPerSecond(count) {
  const NODES = 200, POSITIONS = 10, MOVES_APART = 8;
  const { openCordon } = await import("/cordon.js");
  const engines = [];
  for (let index = 0; index < count; index++) {
    engines.push(await openCordon(await (await fetch(`/${index}`)).arrayBuffer()));
    for (const line of ["set_game Dots", "cordon-set book off", "cordon-set seed 1", "cordon-start cross"])
      engines[index].send(line);
  }
  const milliseconds = engines.map(() => 0);
  // Position 0 gives the browser time to optimise the code.
  for (let position = 0; position <= POSITIONS; position++) {
    engines[0].send("cordon-set nodes 8");
    for (const colour of "bw".repeat(MOVES_APART)) {
      const move = engines[0].send(`genmove ${colour}`).slice(1).trim();
      for (const engine of engines.slice(1)) engine.send(`play ${colour} ${move}`);
    }
    engines.forEach((engine, index) => {
      engine.send(`cordon-set nodes ${NODES}`);
      const started = performance.now();
      const reply = engine.send("cordon-analyze b 1");
      if (!reply.startsWith("=")) throw new Error(reply);
      if (position) milliseconds[index] += performance.now() - started;
    });
  }
  return milliseconds.map((spent) => (1000 * NODES * POSITIONS) / spent);
}

const browser = await chromium.launch({ executablePath: execFileSync("which", ["chromium"], { encoding: "utf8" }).trim() });
const page = await browser.newPage();
await page.route("**", (route) => {
  const name = new URL(route.request().url()).pathname.slice(1);
  if (!name) return route.fulfill({ contentType: "text/html", body: "" });
  return route.fulfill({ path: modules[name] ?? fileURLToPath(new URL(`build/web/${name}`, root)) });
});
await page.goto("http://localhost/");
const speeds = await page.evaluate(evaluationsPerSecond, modules.length);
await browser.close();
for (const [index, speed] of speeds.entries())
  console.log(`${modules[index]}: ${Math.round(speed)} evaluations a second, ${(speed / speeds[0]).toFixed(2)} times the first`);
