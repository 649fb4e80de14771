// Plays a playable page as a reader and a tester would.
import assert from "node:assert/strict";
import { openWithoutErrors } from "./browse.mjs";

/** @typedef {import("playwright-core").Browser} Browser */
/** @typedef {import("playwright-core").Page} Page */

const MOST_MOVES = 3000;

/** @param {Page} page */
async function state(page) {
  await page.locator("#choices > *, #pad:visible").first().waitFor();
  assert(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), "the page is too wide");
  return page.evaluate(() => ["#sheet", "#foes", "#choices", "#grid"].map((part) => document.querySelector(part)?.textContent));
}

/** @type {(page: Page, name: string) => Promise<void>} */
async function openDialog(page, name) {
  if (!(await page.locator(`[data-opens=${name}]:visible`).count())) await page.locator("[data-opens=menu]").click();
  await page.locator(`[data-opens=${name}]:visible`).first().click();
}

/** @type {(page: Page, tried: Map<string, number>, place: string) => Promise<void>} */
async function tryLeastTried(page, tried, place) {
  const buttons = page.locator("#choices > button, #choices .list button");
  const keys = (await buttons.allTextContents()).map((label) => place + label);
  const times = keys.map((key) => tried.get(key) ?? 0);
  const index = times.indexOf(Math.min(...times));
  tried.set(keys[index], times[index] + 1);
  await buttons.nth(index).click();
}

/**
 * Tries the choices least tried until the book is won. In the first fight it reloads, and leaves a
 * note and a bookmark. Writes `${out}-notes.toml` and screenshots, and gives the scene of the note.
 * @type {(browser: Browser, file: string, width: number, out: string) => Promise<string>}
 */
export async function playToWin(browser, file, width, out) {
  const page = await openWithoutErrors(browser, file, { viewport: { width, height: 720 }, colorScheme: width < 600 ? "dark" : "light" });
  const shoot = (/** @type {string} */ name) => page.screenshot({ path: `${out}-${name}.png` });
  await state(page);
  await shoot("start");
  /** @type {Map<string, number>} */
  const tried = new Map();
  let noted = null;
  for (let move = 0; !(noted && (await page.locator(".ending.good").count())); move++) {
    assert(move < MOST_MOVES, "the book was not won");
    const place = await page.evaluate(() => [...document.querySelectorAll(".place")].pop()?.textContent ?? "");
    if (await page.locator("#foes .gauge").count()) {
      await page.keyboard.press("1");
      if (!noted && (await page.locator("#foes .gauge").count())) {
        const before = await state(page);
        await shoot("fight");
        await page.reload();
        assert.deepEqual(await state(page), before);
        await leaveNote(page, out);
        await openDialog(page, "bookmarks");
        await page.locator("#bookmark").click();
        await page.keyboard.press("Escape");
        noted = { place, before };
      }
      continue;
    }
    await tryLeastTried(page, tried, place);
  }
  await shoot("won");
  await openDialog(page, "rules");
  await shoot("rules");
  await page.keyboard.press("Escape");
  await openDialog(page, "bookmarks");
  await page.locator("#bookmarks li button").first().click();
  await page.locator("#agree").click();
  assert.deepEqual(await state(page), noted.before);
  return noted.place;
}

/** @type {(page: Page, out: string) => Promise<void>} */
async function leaveNote(page, out) {
  await openDialog(page, "notes");
  await page.locator("#note textarea").fill("Too <b>hard</b>.");
  await page.locator("#note button").click();
  assert.match(await page.locator("#notes li").innerText(), /Too <b>hard<\/b>\./);
  await page.screenshot({ path: `${out}-notes.png` });
  const [download] = await Promise.all([page.waitForEvent("download"), page.locator("#save-notes").click()]);
  await download.saveAs(`${out}-notes.toml`);
  await page.keyboard.press("Escape");
}

/**
 * Makes some moves in any kind of game with storage blocked, and says whether time was seen to pass.
 * @type {(browser: Browser, file: string, width: number, out: string) => Promise<boolean>}
 */
export async function playWithoutStorage(browser, file, width, out) {
  const page = await openWithoutErrors(browser, file, { viewport: { width, height: 720 } });
  await page.addInitScript(() => Object.defineProperty(window, "localStorage", { get: () => { throw new Error("blocked"); } }));
  await page.reload();
  await state(page);
  const [seen, tried] = [new Set(), new Map()];
  assert(await page.locator("#news").isVisible());
  for (let move = 0; move < 30 && !(await page.locator(".ending, #pause:visible").count()); move++) {
    seen.add(JSON.stringify(await state(page)));
    const field = page.locator("#choices > :first-child input");
    if (await field.count()) await field.fill("Ash"), await field.press("Enter");
    else if (!(await page.locator("#choices .offer").count())) await page.keyboard.press(move % 4 ? "ArrowRight" : "ArrowDown");
    else await tryLeastTried(page, tried, await page.locator("#choices").innerText());
  }
  assert(seen.size > 1);
  const hasTime = await page.locator("#pause").isVisible();
  if (hasTime) {
    const before = await page.evaluate("ask('save')");
    await page.waitForTimeout(2000);
    assert.notEqual(await page.evaluate("ask('save')"), before, "time stands still");
  }
  await page.screenshot({ path: `${out}.png` });
  return hasTime;
}
