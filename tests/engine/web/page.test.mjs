// The board in Chromium, at desktop and phone sizes. SCREENSHOTS may name a folder for pictures.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { after, before, test } from "node:test";

const { chromium } = createRequire(new URL("../../../engine/web/", import.meta.url))("playwright-core");
const SCREENS = {
  desktop: { viewport: { width: 1200, height: 760 } },
  phone: { viewport: { width: 390, height: 780 }, hasTouch: true, isMobile: true, deviceScaleFactor: 2 },
};
const NAME = "<img src=x onerror=document.title='owned'>";
let server, site, browser;

before(async () => {
  server = spawn("python3", ["-u", "-m", "http.server", "--bind", "127.0.0.1", "--directory", process.env.CORDON_WEB, "0"], { stdio: ["ignore", "pipe", "ignore"] });
  site = `http://127.0.0.1:${/port (\d+)/.exec(await once(server.stdout, "data"))[1]}/`;
  browser = await chromium.launch({ executablePath: execFileSync("which", ["chromium"], { encoding: "utf8" }).trim() });
});
after(async () => {
  await browser?.close();
  server.kill();
});

/* Runs a test on both screens, and fails it for a console error or a request to another site. */
function onEachScreen(title, steps) {
  for (const [screen, options] of Object.entries(SCREENS))
    test(`${title} (${screen})`, async () => {
      const page = await (await browser.newContext(options)).newPage(), faults = [];
      page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
      page.on("pageerror", (error) => faults.push(error.message));
      page.on("request", (request) => request.url().startsWith(site) || faults.push(request.url()));
      const settle = () => page.waitForSelector("body[aria-busy=false]", { timeout: 120000 });
      const user = {
        page, settle, isPhone: screen === "phone",
        text: (id) => page.textContent(`#${id}`),
        count: (kind) => page.locator(`#board .${kind}`).count(),
        press: (id) => page.click(`#${id}`).then(settle),
        shoot: (name) => process.env.SCREENSHOTS && page.screenshot({ path: `${process.env.SCREENSHOTS}/${name}-${screen}.png` }),
        async point(x, y) {
          await page.locator("#board").scrollIntoViewIfNeeded();
          const at = await page.$eval("#board", (svg, place) => new DOMPoint(...place).matrixTransform(svg.getScreenCTM()).toJSON(), [x, y]);
          await (options.hasTouch ? page.touchscreen.tap(at.x, at.y) : page.mouse.click(at.x, at.y));
          await settle();
        },
        async paste(record) {
          await page.click("#paste");
          await page.fill("#paste-text", record);
          await user.press("paste-load");
        },
        async newDots(width, height, rules) {
          await page.click("#new");
          await page.selectOption("#game", "dots");
          await page.selectOption("#rules", rules);
          await page.fill("#width", `${width}`);
          await page.fill("#height", `${height}`);
          await user.shoot("new");
          await user.press("begin");
        },
      };
      await page.goto(site);
      await settle();
      await steps(user);
      assert.deepEqual(faults, []);
      assert(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
      await page.context().close();
    });
}

const OVER = /wins by|draw/;

onEachScreen("a whole game of Reversi, with undo, redo and a reload", async ({ page, text, count, press, point, settle, shoot }) => {
  await shoot("start");
  await point(0, 0);
  assert.match(await text("message"), /a1/i);
  await point(5, 4);
  assert.equal(await count("stone"), 6);
  await press("undo");
  await page.reload().then(settle);
  assert.equal(await count("stone"), 4);
  await press("redo");
  assert.equal(await count("stone"), 6);
  while (!OVER.test(await text("status")))
    await point(...await page.$eval(".legal", (mark) => [mark.cx.baseVal.value, mark.cy.baseVal.value]));
  const result = await text("status");
  assert.equal(await count("stone"), Number(await text("tally-b")) + Number(await text("tally-w")));
  await shoot("over");
  await page.reload().then(settle);
  assert.equal(await text("status"), result);
});

onEachScreen("a whole game of Dots by each rule family", async ({ text, count, press, point, newDots, shoot }) => {
  for (const rules of ["russian", "polish"]) {
    await newDots(7, 6, rules);
    await point(1, 1);
    assert.equal(await count("stone"), 6);
    while (!OVER.test(await text("status"))) await press("go");
  }
  await shoot("dots-over");
  await newDots(99, 6, "russian");
  assert.match(await text("message"), /unacceptable size/i);
  assert.match(await text("status"), OVER);
});

onEachScreen("the full field, by taps, clicks and keys", async ({ page, text, count, press, point, newDots, isPhone, settle, shoot }) => {
  await newDots(39, 32, "russian");
  await point(17, 14);
  if (isPhone) {
    assert.equal(await text("confirm"), "Play 18-18");
    await shoot("pick");
    await press("confirm");
    await press("zoom");
    await point(22, 19);
    await shoot("zoom");
  } else {
    await page.focus("#link");
    for (const key of ["Tab", "ArrowUp", ...Array(9).fill("ArrowLeft"), "Enter"]) await page.keyboard.press(key);
    await settle();
  }
  assert.equal(await count("stone"), 8);
  await press("resign");
  assert.equal(await text("status"), "Red wins by resignation.");
});

onEachScreen("analysis shows scores and danger, and a move may interrupt it", async ({ page, text, count, press, paste, shoot }) => {
  await press("hint");
  assert.equal(await count("candidate"), 4);
  await paste("(;GM[40]SZ[9];B[dc];W[dd];B[cd];W[ii];B[ed];W[ai])");
  await page.click("#analyse");
  await page.waitForSelector("#board .danger");
  await shoot("analysis");
  await page.click("#undo");
  await press("analyse");
  assert.match(await text("about"), /move 5 of 6/);
  assert.equal(await count("candidate"), 0);
});

onEachScreen("a review finds the blunder, and the record and the link hold the game", async ({ page, text, count, press, paste, settle, shoot }) => {
  await paste("e6f4e3f6g5d6e7f5c5");
  await press("review");
  await page.click("#worst button").then(settle);
  assert.match(await text("verdict"), /^Move 8: White plays f5 \(−64/);
  await shoot("review");
  await page.click("#line button:nth-child(3)");
  assert.equal(await count("stone"), 14);
  const [download] = await Promise.all([page.waitForEvent("download"), press("save")]);
  assert.equal(readFileSync(await download.path(), "utf8").match(/;[BW]\[/g).length, 9);
  await press("link");
  const link = await page.inputValue("#link-text");
  await page.evaluate(() => localStorage.clear());
  await page.goto("about:blank");
  await page.goto(link).then(settle);
  assert.equal(await count("stone"), 11);
});

onEachScreen("an opened record is saved whole, until the game takes another course", async ({ page, press, paste, settle }) => {
  const save = async () => {
    const [download] = await Promise.all([page.waitForEvent("download"), press("save")]);
    return readFileSync(await download.path(), "utf8");
  };
  await paste("(;GM[2]PB[Zoë];B[fe]C[Usual.](;W[df])(;W[ff]))");
  await page.reload().then(settle);
  assert.match(await save(), /PB\[Zoë\].*C\[Usual\.\].*\(;W\[ff\]\)/s);
  await press("go");
  assert.equal((await save()).match(/;B\[/g).length, 2);
});

onEachScreen("a bad file or link keeps the game, and names stay text", async ({ page, text, count, settle, shoot }) => {
  const open = (content) => page.setInputFiles("#file", { name: "game.sgf", mimeType: "text/plain", buffer: Buffer.from(content) }).then(settle);
  await open(`\ufeff(;GM[2]PB[${NAME}]\r\n;B[f5];W[d6];B[c3])`);
  assert.equal(await text("name-b"), NAME);
  for (const content of ["(;GM[2];B[f5];W[a1])", "", "\0\x01\n#quit"]) {
    await open(content);
    assert(await text("message"));
  }
  await shoot("bad-file");
  await page.goto("about:blank");
  await page.goto(`${site}#record=(;GM[1];B[%zz`).then(settle);
  assert.match(await text("message"), /^The link holds no position/);
  assert.equal(await count("stone"), 7);
  assert.equal(await page.locator("img").count(), 0);
});
