// A person at the page, in a real browser. SCREENSHOTS may name a folder for pictures.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { after, before } from "node:test";

export const require = createRequire(new URL("../../../engine/web/", import.meta.url));
export const SCREENS = {
  desktop: { viewport: { width: 1200, height: 760 } },
  phone: { viewport: { width: 390, height: 780 }, hasTouch: true, isMobile: true },
  sideways: { viewport: { width: 780, height: 360 }, hasTouch: true, isMobile: true },
};
export let site;
let server, browser;

export const pathOf = (program) => execFileSync("which", [program], { encoding: "utf8" }).trim();

before(async () => {
  server = spawn("python3", ["-u", "-m", "http.server", "--bind", "127.0.0.1", "--directory", process.env.CORDON_WEB, "0"], { stdio: ["ignore", "pipe", "ignore"] });
  site = `http://127.0.0.1:${/port (\d+)/.exec(await once(server.stdout, "data"))[1]}/`;
  browser = await require("playwright-core").chromium.launch({ executablePath: pathOf("chromium") });
});
after(async () => {
  await browser?.close();
  server.kill();
});

export async function openTab(context, screen) {
  const page = await context.newPage();
  page.setDefaultTimeout(30000);
  // Looking twice leaves the page time to start what follows from the last step.
  const settle = () => page.waitForFunction(async () => {
    const isIdle = () => document.body.getAttribute("aria-busy") === "false";
    do await new Promise((resolve) => setTimeout(resolve, 2));
    while (!isIdle());
    await new Promise((resolve) => setTimeout(resolve, 2));
    return isIdle();
  }, null, { timeout: 120000 });
  const user = {
    page, settle, context,
    text: (id) => page.textContent(`#${id}`),
    count: (kind) => page.locator(`#board .${kind}`).count(),
    async press(...ids) {
      for (const id of ids) await page.click(`#${id}`).then(settle);
    },
    shoot: (name) => process.env.SCREENSHOTS && page.screenshot({ path: `${process.env.SCREENSHOTS}/${name}-${screen}.png` }),
    screenPoint: (x, y) => page.$eval("#board", (svg, place) => new DOMPoint(...place).matrixTransform(svg.getScreenCTM()).toJSON(), [x, y]),
    async point(x, y) {
      const at = await user.screenPoint(x, y);
      await (SCREENS[screen].hasTouch ? page.touchscreen.tap(at.x, at.y) : page.mouse.click(at.x, at.y));
      await settle();
    },
    async paste(record) {
      await page.click("#paste");
      await page.fill("#paste-text", record);
      await user.press("submit");
    },
    async open(content, name = "game.sgf") {
      if (!(await page.isVisible("#file"))) await page.click("#open");
      await page.setInputFiles("#file", { name, mimeType: "text/plain", buffer: Buffer.from(content) }).then(settle);
    },
    async begin(form) {
      await page.click("#new");
      for (const [id, value] of Object.entries(form)) await (typeof value === "number" ? page.fill(`#${id}`, `${value}`) : page.selectOption(`#${id}`, value));
      await user.press("submit");
    },
    async download(id = "save") {
      const [download] = await Promise.all([page.waitForEvent("download"), user.press(id)]);
      return readFileSync(await download.path(), "utf8");
    },
    /** Every game in the database, those in the bin too. */
    stored: () => page.evaluate(() => new Promise((resolve) => {
      indexedDB.open("cordon").onsuccess = ({ target: { result } }) => {
        result.transaction("games").objectStore("games").getAll().onsuccess = ({ target }) => {
          result.close();
          resolve(target.result);
        };
      };
    })),
    reload: () => page.reload().then(settle),
    visit: (address = site) => page.goto(address).then(settle),
  };
  return user;
}

/** Runs the steps, and fails for a console error, a request to another site, or a page that scrolls. */
export async function atThePage(screen, steps, { visits = true, ...options } = {}) {
  const context = await browser.newContext({ ...SCREENS[screen], serviceWorkers: "block", ...options });
  const faults = [];
  context.on("console", (message) => message.type() === "error" && !/Failed to load resource/.test(message.text()) && faults.push(message.text()));
  context.on("weberror", (error) => faults.push(error.error().stack));
  context.on("request", (request) => request.url().startsWith(site) || faults.push(request.url()));
  try {
    const user = await openTab(context, screen);
    if (visits) await user.visit();
    await steps(user).catch((error) => Promise.reject(faults.length ? new Error(faults.join("\n")) : error));
    assert.deepEqual(faults, []);
    assert(await user.page.evaluate(() => document.documentElement.scrollWidth <= innerWidth && document.documentElement.scrollHeight <= innerHeight));
  } finally {
    await context.close();
  }
}
