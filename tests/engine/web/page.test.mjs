// The board in Chromium, at desktop and phone sizes, and briefly in Firefox.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { atThePage, openTab, pathOf, require, site } from "./user.mjs";

const NAME = "<img src=x onerror=document.title='owned'>";
const OVER = /wins|draw/;
const WIPE_OUT = "e6f4e3f6g5d6e7f5c5";
const REPERTOIRE = "(;GM[2]PB[Zoë];B[fe]C[Usual.](;W[df];B[cc])(;W[ff];B[ef]))";
const POLISH = "(;GM[40]SZ[9]RU[polish];B[dc];W[dd];B[ec];W[ii];B[cd];W[ai];B[de];W[ia];B[ee];W[aa])";

function on(screens, title, steps, options) {
  for (const screen of screens.split(" ")) test(`${title} (${screen})`, () => atThePage(screen, steps, options));
}

on("desktop phone", "a whole game of Reversi, with undo, redo and a reload", async ({ page, text, count, press, point, reload }) => {
  await point(0, 0);
  assert.match(await text("message"), /a1/i);
  await point(5, 4);
  await press("undo");
  await reload();
  assert.equal(await count("stone"), 4);
  await press("redo", "undo");
  await point(5, 4);
  assert.equal(await count("stone"), 6);
  while (!OVER.test(await text("status"))) await point(...await page.$eval(".legal", (mark) => [mark.cx.baseVal.value, mark.cy.baseVal.value]));
  const result = await text("status");
  assert.match(result, new RegExp(`Discs: ${await text("tally-b")} to ${await text("tally-w")}`));
  await reload();
  assert.equal(await text("status"), result);
});

on("desktop", "as White, the way back ends at the person's first move", async ({ page, text, count, press, begin }) => {
  await begin({ side: "w" });
  await press("go", "go", "toStart");
  assert.equal(await count("stone"), 5);
  assert.match(await text("status"), /White to move/);
  assert(await page.isDisabled("#undo"));
});

on("desktop", "a whole game of Dots by each rule family, and a bad size", async ({ page, text, count, press, point, begin }) => {
  for (const rules of ["russian", "polish"]) {
    await begin({ game: "dots", rules, width: 7, height: 6 });
    await point(1, 1);
    assert.equal(await count("stone"), 6);
    assert.match(await text("about"), new RegExp(rules, "i"));
    while (!OVER.test(await text("status"))) await press("go");
    assert.match(await text("status"), /Captured: \d+ to \d+/);
  }
  await begin({ width: 99 });
  assert.match(await text("message"), /unacceptable size/i);
  assert.equal(await page.inputValue("#width"), "99");
});

on("phone sideways", "where points are small, a tap only picks one, also in a corner", async ({ page, text, count, press, point, screenPoint, begin }) => {
  await begin({ game: "dots", width: 20, height: 20 });
  await point(3, 3);
  assert.equal(await count("stone"), 4);
  await point(3, 3);
  assert.equal(await count("stone"), 6);
  await begin({ width: 39, height: 32 });
  await point(-0.8, -0.8);
  assert.match(await text("confirm"), /1-32/);
  await point(36, 29);
  await press("zoom");
  const [at, frame] = [await screenPoint(36, 29), await page.locator("#frame").boundingBox()];
  assert(at.x > frame.x && at.x < frame.x + frame.width && at.y > frame.y && at.y < frame.y + frame.height);
  await press("confirm");
  assert.equal(await count("stone"), 6);
});

on("desktop", "the keyboard plays, and a loss has to be confirmed", async ({ page, text, count, press, begin, settle, download, open }) => {
  await begin({ game: "dots", width: 12, height: 12 });
  await page.focus("#settings");
  for (const key of ["Tab", "ArrowUp", ...Array(4).fill("ArrowLeft"), "Enter", "ArrowUp"]) await page.keyboard.press(key).then(settle);
  assert.equal(await count("stone"), 6);
  await press("ground", "dismiss", "resign", "dismiss");
  assert.match(await text("status"), /Your move/);
  await press("resign", "submit", "review");
  assert.doesNotMatch(await text("right"), /failed|Reviewing/);
  await press("moves");
  await page.fill("#rename-b", "Łucja Nowak");
  await open(`${await download()}\n`.replace("AP[cordon]", ""));
  assert.deepEqual([await text("status"), await text("name-b")], ["Red wins by resignation.", "Łucja Nowak"]);
});

on("desktop phone", "by Polish rules the person chooses the chains", async ({ page, text, count, press, point, paste }) => {
  await paste(POLISH);
  await point(5, 3);
  assert.match(await text("chains"), /captures 1, and gives up 0.5/);
  await press("makeMove");
  assert.deepEqual([await text("tally-b"), await count("stone")], ["0", 11]);
  await press("undo");
  await point(5, 3);
  await page.check("#chains input");
  await press("makeMove");
  assert.equal(await text("tally-b"), "1");
});

on("desktop", "clocks, handicaps and random openings", async ({ page, text, count, begin, reload }) => {
  await begin({ start: "random", side: "bw" });
  assert.equal(await count("stone"), 12);
  await begin({ game: "dots", side: "b", handicap: "4", minutes: 0.03 });
  assert.equal(await count("stone"), 5);
  await page.waitForSelector("text=Red wins on time");
  await reload();
  assert.equal(await text("status"), "Red wins on time.");
});

on("desktop", "no click is lost during an analysis, which shows danger and its cause", async ({ page, count, press, paste, screenPoint, settle }) => {
  await paste("(;GM[40]SZ[9];B[dc];W[dd];B[cd];W[ii];B[ed];W[ai])");
  await press("analyse", "threats");
  assert(await count("danger") && await count("threat") && await count("candidate"));
  for (let x = 0; x < 4; x++) {
    const at = await screenPoint(x, 6);
    await page.mouse.click(at.x, at.y, { delay: 450 }).then(settle);
  }
  assert.equal(await count("stone"), 10);
});

on("desktop", "a hint that is asked for while cordon thinks comes after its move", async ({ page, count, screenPoint, settle }) => {
  await page.selectOption("#level", "10");
  const at = await screenPoint(5, 4);
  await page.mouse.click(at.x, at.y);
  await page.click("#hint").then(settle);
  assert(await count("stone") === 6 && await count("candidate"));
});

on("desktop", "a review finds the blunder and is kept, and a link holds the game", async ({ page, text, count, press, paste, settle, reload, visit, stored }) => {
  await paste(WIPE_OUT);
  await press("review");
  await page.click("#worst button").then(settle);
  assert.match(await text("verdict"), /^Move 8: White plays f5 \(−64/);
  await page.click("#line button:nth-child(3)");
  assert.equal(await count("stone"), 14);
  await reload();
  await press("moves");
  await page.waitForSelector("#tree button:has-text('f5?')");
  await press("link");
  const link = await page.inputValue("#link-text");
  await page.goto("about:blank");
  await visit(link);
  assert.equal(await count("stone"), 13);
  assert.equal((await stored()).length, 2);
});

on("desktop", "trying, resigning and deleting lose no move", async ({ page, text, press, point, paste, download }) => {
  await paste(REPERTOIRE);
  await press("undo", "undo");
  await point(5, 3);
  await press("undo", "resign", "submit", "undo", "go", "moves");
  const whole = await download();
  assert.match(whole, /PB\[Zoë\].*C\[Usual\.\].*;W\[df\];B\[cc\].*;W\[ff\];B\[ef\].*;W\[fd\]/s);
  assert.doesNotMatch(whole, /RE\[/);
  await page.click("#tree button:has-text('f5')");
  await press("deleteMove");
  assert.equal(await text("tree"), "Start");
  await press("restore");
  assert.equal(await download(), whole);
});

on("desktop", "a pass that a transcript leaves out", async ({ page, text, count, press, point, paste }) => {
  for (const pass of ["", "pass"]) {
    await paste(`d3 c3 b3 b2 f5 a3 a1 c1 ${pass} e3`);
    await press("undo", "moves");
    assert.equal(await text("status").then((status) => status.endsWith("White to move.") && /Black has no move/.test(status)), true);
    await point(5, 5);
    assert.equal(await count("stone"), 13);
    assert.equal(await page.textContent("#tree [aria-current=true]"), "9 f6");
  }
});

on("desktop", "files of many games, bad files and encodings", async ({ page, text, count, press, open, settle, download, visit }) => {
  await open(`\ufeff(;GM[2]PB[${NAME}]\r\n;B[f5];W[d6];B[c3])(;GM[2];B[f5];W[a1])(;GM[40]SZ[9]RE[W+T];B[cc])`);
  assert.match(await text("message"), /game 2/);
  assert.equal(await page.locator("#games li").count(), 3);
  assert.equal((await download("exportAll")).match(/GM\[/g).length, 3);
  await press("dismiss");
  assert.equal(await text("name-b"), NAME);
  for (const content of ["(;GM[2];B[f5];W[a1])", "", "\0\x01\n#quit", Buffer.from("(;GM[2]PB[\xc0\xed\xed\xe0];B[f5])", "latin1")]) {
    await open(content);
    assert((await text("message")).trim());
  }
  await page.selectOption("#encoding", "windows-1251").then(settle);
  assert.equal(await text("name-b"), "Анна");
  await open(Buffer.from("(;GM[2]CA[Shift_JIS]PB[\xfb\xfc];B[f5])", "latin1"));
  await page.goto("about:blank");
  await visit(`${site}#record=(;GM[1];B[%zz`);
  assert.match(await text("message"), /^The link holds no position/);
  assert.deepEqual([await text("name-b"), await count("stone"), await page.locator("img").count()], ["髙", 5, 0]);
});

on("desktop", "two tabs and a stray paste replace nothing", async (first) => {
  await first.paste("f5");
  const second = await openTab(first.context, "desktop");
  await second.visit();
  await first.point(3, 5);
  await second.point(5, 5);
  await second.point(4, 5);
  await second.page.evaluate(() => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text", "see you at c4");
    document.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
  }).then(second.settle);
  const records = (await first.stored()).map(({ sgf }) => sgf).join();
  assert(records.includes(";W[df]") && records.includes(";W[ff];B[ef]"));
});

on("desktop", "the games that version 1 stored are carried over", async ({ page, text, count, press, reload, download }) => {
  const [played, opened] = JSON.parse(readFileSync(new URL("../../formats/browser-version-1.json", import.meta.url), "utf8"));
  const carryOver = (old) => page.evaluate((value) => localStorage.setItem("cordon", JSON.stringify(value)), old).then(reload).then(reload);
  await carryOver(played);
  assert.deepEqual([await count("stone"), await page.inputValue("#level"), await page.inputValue("#person")], [6, "5", "b"]);
  assert.match(await text("about"), /12×10 · Polish/);
  await press("toEnd");
  assert.equal(await count("stone"), 8);
  await carryOver(opened);
  assert.match(await download(), /PB\[Zoë\].*C\[Usual\.\].*;W\[ff\];B\[ef\]/s);
});

on("desktop", "the book, the explorer, drills, problems and the editor", async ({ page, text, count, press, point, paste, settle, reload }) => {
  await paste(REPERTOIRE);
  await press("toStart", "redo", "study");
  assert.match(await text("book"), /^d6/);
  assert.match(await text("explorer"), /(d61.*f61|f61.*d61)/);
  await page.click("#drills button:nth-child(2)").then(settle);
  await point(5, 3);
  assert.match(await text("task"), /has d6, f6/);
  await point(5, 5);
  await press("next");
  await point(3, 5);
  await reload();
  await press("study");
  await page.click("#drills button:nth-child(2)").then(settle);
  assert.match(await text("right"), /you know 1 of 1/);
  await press("backToGame");
  await page.click("#grades button").then(settle);
  for (const place of await page.$$eval(".legal", (marks) => marks.map((mark) => [mark.cx.baseVal.value, mark.cy.baseVal.value]))) {
    await point(...place);
    assert.match(await text("task"), /Right|is met by/);
  }
  assert.equal(await text("task"), "Right!");
  await press("backToGame", "edit");
  await point(0, 0);
  await press("done");
  assert.equal(await count("stone"), 6);
});

on("desktop", "Dots needs little, and an engine that failed to load can be tried again", async ({ page, context, count, press, point, begin, settle }) => {
  await context.route("**/*.wasm*", (route) => route.abort());
  await page.goto(site);
  await page.waitForSelector("#retry");
  await context.unroute("**/*.wasm*");
  const files = new Set(["index.html"]);
  context.on("request", (request) => files.add(new URL(request.url()).pathname.slice(1) || "index.html"));
  await press("retry");
  await page.reload().then(settle);
  await begin({ game: "dots" });
  await point(9, 9);
  assert([...files].reduce((sum, file) => sum + gzipSync(readFileSync(`${process.env.CORDON_WEB}/${file}`)).length, 0) < 1.5e6);
  await context.route("**/cordon.wasm*", (route) => route.abort());
  await begin({ game: "reversi", side: "w" });
  await context.unroute("**/cordon.wasm*");
  await press("retry");
  assert.equal(await count("stone"), 5);
}, { visits: false });

on("desktop", "the page takes relaxed SIMD only where there is any, and the answers are the same", async ({ page, context, settle }) => {
  const fetched = () => page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name).filter((name) => /-\w+\.wasm/.test(name)));
  assert.deepEqual(await fetched(), [`${site}cordon-relaxed.wasm`]);
  const answers = await page.evaluate(() => Promise.all(["light", "relaxed"].map(async (name) => {
    const cordon = await (await import("./cordon.js")).openCordon(await (await fetch(`cordon-${name}.wasm`)).arrayBuffer());
    return ["set_game dots", "cordon-set nodes 60", "cordon-start double-cross", "cordon-analyze b"].map((line) => cordon.send(line)).at(-1);
  })));
  assert.match(answers[0], /^= \d+-\d+ /);
  assert.equal(answers[1], answers[0]);
  await context.addInitScript(() => (WebAssembly.validate = () => false));
  await page.reload().then(settle);
  assert.deepEqual(await fetched(), [`${site}cordon-light.wasm`]);
});

on("desktop", "it works offline", async ({ page, context, count, point, reload, begin }) => {
  await page.evaluate(() => navigator.serviceWorker.ready.then(() => true));
  await reload();
  await context.setOffline(true);
  await reload();
  await begin({ game: "dots" });
  await point(9, 9);
  assert.equal(await count("stone"), 6);
}, { serviceWorkers: "allow" });

for (const [screen, locale, colorScheme] of [["desktop", "en", "light"], ["phone", "ru", "dark"], ["sideways", "pl", "light"]])
  on(screen, `axe finds nothing serious on any screen, in ${locale} and a ${colorScheme} theme`, async ({ page, press, paste, point, settle, shoot }) => {
    await page.evaluate(require("axe-core").source);
    const check = async (name) => {
      await shoot(name);
      const { violations } = await page.evaluate(() => axe.run({ resultTypes: ["violations"] }));
      assert.deepEqual(violations.filter(({ impact }) => /serious|critical/.test(impact)).map(({ id, nodes }) => `${name}: ${id} ${nodes[0].html}`), []);
    };
    await paste(POLISH);
    await point(5, 3);
    if (await page.isVisible("#confirm")) await press("confirm");
    await check("chains");
    await press("makeMove", "hint");
    for (const name of ["play", "moves", "review", "study", "edit"]) await press(name).then(() => check(name));
    await press("cancel");
    await page.click("#grades button").then(settle).then(() => check("problem"));
    await press("backToGame", "play");
    for (const name of ["new", "myGames", "open", "paste", "link", "settings", "resign"]) {
      await press(name).then(() => check(name));
      await press("dismiss");
    }
  }, { locale, colorScheme });

test("a move in each game, and a reload (Firefox)", async () => {
  const firefox = await require("puppeteer-core").launch({ browser: "firefox", executablePath: pathOf("firefox-esr") });
  try {
    const page = await firefox.newPage();
    const hasStones = (count) => page.waitForFunction((wanted) => document.querySelectorAll(".stone").length === wanted && document.body.getAttribute("aria-busy") === "false", { timeout: 90000 }, count);
    const click = async (x, y) => {
      const at = await page.$eval("#board", (svg, place) => new DOMPoint(...place).matrixTransform(svg.getScreenCTM()).toJSON(), [x, y]);
      await page.mouse.click(at.x, at.y);
    };
    await page.goto(site).then(() => hasStones(4));
    await click(5, 4).then(() => hasStones(6));
    await page.click("#new");
    await page.select("#game", "dots");
    await page.click("#submit").then(() => hasStones(4));
    await click(9, 9).then(() => hasStones(6));
    await page.reload().then(() => hasStones(6));
    assert.match(await page.$eval("#about", (about) => about.textContent), /39×32/);
  } finally {
    await firefox.close();
  }
});

/** Each line of moves in a record, from its start. */
function linesOf(sgf) {
  const lines = [], open = [];
  let line = "";
  for (const [token, move] of sgf.matchAll(/[()]|;[BW](\[[^\]]*\])|\[(?:\\.|[^\]])*\]/gs)) {
    if (token === "(") open.push(line);
    if (token === ")") line = open.pop();
    if (move) lines.push((line += move));
  }
  return lines;
}

/* It runs in the page, where a step costs a few milliseconds. `draws` are numbers from 0 to 1. */
function takeRandomStep([kind, which, x, y]) {
  const pick = (items, draw = which) => [...items][Math.floor(draw * items.length)];
  const scope = document.querySelector("dialog") ?? document;
  if (scope === document && kind < 0.4) {
    const board = document.querySelector("#board");
    const box = (pick(board.querySelectorAll(".legal")) ?? board.querySelector(".ground")).getBoundingClientRect();
    return void board.dispatchEvent(new MouseEvent("click", { bubbles: true, clientX: box.left + x * box.width, clientY: box.top + y * box.height }));
  }
  const controls = [...scope.querySelectorAll(":is(button, select, textarea, input):enabled:not(#emptyBin, #language, #file, #minutes, #save, #exportAll, [readonly])")];
  const control = scope !== document && kind < 0.35 ? scope.querySelector(x < 0.7 ? "#submit:enabled, #dismiss" : "#dismiss") : pick(controls);
  if (control.matches("button, [type=checkbox]")) return control.click();
  const texts = control.id === "paste-text" ? ["f5d6c3", "nonsense", "(;GM[40]SZ[6]RU[polish];B[cb];W[cc];B[bc];W[aa];B[dc])"] : ["5", "7", "a ] \\ b"];
  control.value = control.matches("select") ? pick([...control.options].slice(0, 6), x).value : pick(texts, x);
  for (const type of ["input", "change"]) control.dispatchEvent(new Event(type, { bubbles: true }));
}

on("desktop", "a random walk in two tabs loses no move, and cordon is never idle on its turn", async (first) => {
  const tabs = [first, await openTab(first.context, "desktop")], seen = new Set();
  let seed = Number(process.env.WALK_SEED ?? 1), tab = first;
  const draw = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  await tabs[1].visit();
  for (let step = 0; step < Number(process.env.WALK_STEPS ?? 300); step++) {
    if (draw() < 0.05) tab = tabs[Number(tab === first)];
    if (draw() < 0.01) await tab.reload();
    await tab.page.evaluate(takeRandomStep, [draw(), draw(), draw(), draw()]);
    // Most steps do not wait for the engine, as people don't.
    if (step % 5) continue;
    for (const each of tabs) await each.settle();
    assert.doesNotMatch(await tab.text("right"), /is thinking|failed/, `step ${step}`);
    const lines = new Set((await tab.stored()).flatMap(({ sgf }) => linesOf(sgf)));
    assert.deepEqual([...seen].filter((line) => !lines.has(line)), [], `step ${step}`);
    for (const line of lines) seen.add(line);
  }
  assert(seen.size > 20);
});
