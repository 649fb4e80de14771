// Plays an exported Twee story in a real story format.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

/** Each format's folder, and how to find its passage, its links and its errors. */
const FORMATS = {
  "harlowe-3.1.0": { passage: "tw-passage", link: "tw-link", error: "tw-error, tw-broken-link" },
  "sugarcube-2.31.1": { passage: ".passage", link: "a.link-internal", error: ".error, a.link-broken" },
};

/** @type {(story: import("extwee").Story, format: string) => string} */
function compiled(story, format) {
  const script = readFileSync(`node_modules/story-formats/story-formats/${format}/format.js`, "utf8");
  let source = "";
  new Function("window", script)({ storyFormat: (/** @type {{source: string}} */ own) => (source = own.source) });
  return source.replaceAll("{{STORY_NAME}}", "Story").replace("{{STORY_DATA}}", () => story.toTwine2HTML());
}

/**
 * Starts at each passage in turn, and clicks each of its links. Gives all that each format showed.
 * @type {(browser: import("playwright-core").Browser, story: import("extwee").Story, file: string) => Promise<string[]>}
 */
export async function playThrough(browser, story, file) {
  /** @type {{name: string, tags: string[], text: string}[]} */
  const all = story.passages;
  const passages = all.filter(({ name, tags }) => !tags.includes("turnto-rules") && name !== "StoryAuthor");
  // A mark at the end of each passage tells where a link has led.
  passages.forEach((passage, index) => (passage.text += `\n<span id="at${index}">.</span>`));
  const shown = [];
  for (const [format, find] of Object.entries(FORMATS)) {
    const page = await browser.newPage();
    page.on("pageerror", (error) => assert.fail(error));
    // Otherwise the story would resume where it was left.
    await page.addInitScript("sessionStorage.clear()");
    let text = "";
    for (const [index, { name, text: source }] of passages.entries()) {
      story.start = name;
      writeFileSync(file, compiled(story, format));
      const open = async () => {
        await page.goto(pathToFileURL(file).href);
        await page.locator(`#at${index}`).waitFor();
      };
      await open();
      text += `${await page.locator(find.passage).innerText()}\n`;
      const targets = [...source.matchAll(/\[\[(?:[^\]]*->)?([^\]]*)\]\]/g)].map(([, to]) => to);
      const places = targets.map((to) => passages.findIndex((own) => own.name === to));
      const missing = places.filter((place) => place < 0).length;
      assert.equal(await page.locator(find.error).count(), missing, `${name} in ${format}`);
      for (const [nth, place] of places.filter((own) => own >= 0).entries()) {
        if (nth > 0) await open();
        await page.locator(`${find.passage} ${find.link}`).nth(nth).click();
        await page.locator(`#at${place}`).first().waitFor();
      }
    }
    await page.close();
    shown.push(text);
  }
  return shown;
}
