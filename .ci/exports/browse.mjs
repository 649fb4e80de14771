// Reads an exported web page as a reader would.
import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";

/** @typedef {import("playwright-core").Browser} Browser */
/** @typedef {import("playwright-core").Page} Page */

/**
 * Opens a file offline on a phone's screen, unless `options` say otherwise.
 * A script's error or a dialog fails the check.
 * @type {(browser: Browser, file: string, options?: import("playwright-core").BrowserContextOptions) => Promise<Page>}
 */
export async function openWithoutErrors(browser, file, options) {
  const viewport = { width: 360, height: 700 };
  const context = await browser.newContext({ viewport, offline: true, reducedMotion: "reduce", ...options });
  const page = await context.newPage();
  page.on("pageerror", (error) => assert.fail(error));
  page.on("requestfailed", (request) => assert.fail(`the page asked for ${request.url()}`));
  page.on("dialog", (dialog) => (dialog.type() === "confirm" ? dialog.accept() : assert.fail(dialog.message())));
  await page.goto(pathToFileURL(file).href);
  return page;
}

/** @type {(page: Page, id: string) => Promise<void>} */
async function expectOnly(page, id) {
  await page.locator(`#${id}`).waitFor();
  assert.equal(await page.locator("section:visible").count(), 1);
  assert(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), `${id} is too wide`);
}

/** @type {(page: Page, id: string) => Promise<void>} */
async function turnTo(page, id) {
  await page.locator("#number").fill(id.slice(1));
  await page.keyboard.press("Enter");
  await expectOnly(page, id);
}

/**
 * Turns to every section and clicks a link to each that has one. Gives all that was shown.
 * @type {(browser: Browser, file: string, sections: number) => Promise<string>}
 */
export async function clickThrough(browser, file, sections) {
  const page = await openWithoutErrors(browser, file);
  await expectOnly(page, "cover");
  await page.locator("#begin").click();
  await expectOnly(page, new URL(page.url()).hash.slice(1));
  const ids = await page.locator("section[id^=s]").evaluateAll((all) => all.map(({ id }) => id));
  assert.equal(ids.length, sections);
  const shown = [];
  const clicked = new Set();
  for (const id of ids) {
    await turnTo(page, id);
    shown.push(await page.locator(`#${id}`).innerText());
    for (const link of await page.locator(`#${id} a`).all()) {
      const target = `s${await link.innerText()}`;
      assert.equal(await link.getAttribute("href"), `#${target}`);
      if (target !== id && !clicked.has(target)) {
        clicked.add(target);
        await link.click();
        await expectOnly(page, target);
        await page.locator("#back").click();
        await expectOnly(page, id);
      }
    }
  }
  await useTools(page, file, ids[ids.length - 1]);
  return shown.join("\n");
}

/** @type {(page: Page, file: string, bookmark: string) => Promise<void>} */
async function useTools(page, file, bookmark) {
  await page.locator("#roll").click();
  await page.locator("[data-dice='3']").click();
  const faces = await page.locator(".die").evaluateAll((all) => all.map((die) => die.querySelectorAll(".pip").length));
  assert(faces.length === 3 && faces.every((face) => face >= 1 && face <= 6));
  assert.equal(await page.locator("#dice output").innerText(), `= ${faces[0] + faces[1] + faces[2]}`);

  const field = page.locator("#sheet input").first();
  await page.locator("#open-sheet").click();
  await field.fill("17");
  await page.goto("about:blank");
  await page.goto(pathToFileURL(file).href);
  await expectOnly(page, bookmark);
  assert.equal(await field.inputValue(), "17");

  await page.locator("#open-sheet").click();
  await page.locator("#restart").click();
  await expectOnly(page, "cover");
  assert.notEqual(await field.inputValue(), "17");
  assert(await page.locator("#resume").isHidden());
}
