// Exports each module in every format, and reads the files back with other programs.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { parseTwee } from "extwee";
import { chromium } from "playwright-core";
import { parse as parseToml } from "smol-toml";
import { clickThrough, openWithoutErrors } from "./browse.mjs";
import { playToWin, playWithoutStorage } from "./playable.mjs";
import { playThrough } from "./twine.mjs";

/** @type {(program: string, ...words: string[]) => string} */
const run = (program, ...words) =>
  execFileSync(program, words, { encoding: "utf8", maxBuffer: 1 << 28, stdio: "pipe" });
/** @type {(...words: string[]) => string} */
const turnto = (...words) => run(process.env.TURNTO ?? "turnto", ...words);
/** @param {string} program */
const located = (program) => run("sh", "-c", `command -v ${program}`).trim();
/** @param {string} text */
const squeezed = (text) => text.replace(/\s+/g, " ").trim();

/**
 * Each line of the module's prose, up to any scene that it calls by name, which gets a number.
 * @param {string} module
 */
function prose(module) {
  const files = readdirSync(module).filter((name) => /\.par$/i.test(name));
  const lines = files.flatMap((name) => readFileSync(join(module, name), "utf8").split("\n"));
  return lines.map((line) => squeezed(line.replace(/(?<=turn to )[a-z]+-.*/, ""))).filter(Boolean);
}

/**
 * The text without its markup or typography, which differ from format to format.
 * @param {string} text
 */
const bare = (text) =>
  squeezed(text.replace(/<\/?em>|[*]/g, "").replace(/[“”]/g, '"').replace(/[‘’]/g, "'").replaceAll("…", "..."));

/** @type {(text: string, lines: string[]) => void} */
function assertHolds(text, lines) {
  const all = bare(text);
  assert.deepEqual(lines.filter((line) => !all.includes(bare(line))), []);
}

/** @param {string} html */
function decoded(html) {
  /** @type {Record<string, string>} */
  const named = { amp: "&", lt: "<", gt: ">" };
  return html.replace(/&(?:#(\d+)|(amp|lt|gt));/g, (_, code, name) => named[name] ?? String.fromCodePoint(code));
}

/** @type {(module: string, browser: import("playwright-core").Browser) => Promise<void>} */
async function check(module, browser) {
  const out = resolve("out", basename(module));
  rmSync(out, { recursive: true, force: true });
  mkdirSync(out, { recursive: true });
  /** @type {(name: string, ...flags: string[]) => string} */
  const exported = (name, ...flags) => {
    turnto("export", module, "--force", "--to", join(out, name), ...flags);
    return join(out, name);
  };
  /** @type {(name: string, test: () => unknown) => Promise<void>} */
  const step = async (name, test) => {
    await test();
    console.log(`ok  ${basename(module)}: ${name}`);
  };
  const lines = prose(module);
  /** @type {Record<string, string[]>} */
  const links = JSON.parse(turnto("links", module, "--format", "json"));
  const scenes = Object.keys(links).length;
  const edges = Object.values(links).flat().length;

  await step("EPUBCheck passes the EPUB, and pandoc reads its prose", () => {
    const file = exported("book.epub");
    run("java", "-jar", located("epubcheck"), "--failonwarnings", file);
    assertHolds(run("pandoc", "--to=plain", "--wrap=none", file), lines);
  });
  await step("qpdf passes the PDF, its fonts are embedded, and pdftotext reads its prose", () => {
    const file = exported("book.pdf");
    run("qpdf", "--check", file);
    assert.doesNotMatch(run("pdffonts", file), /Identity-H\s+no/);
    // The heads and page numbers, which would cut a paragraph in two, lie outside these heights.
    const text = run("pdftotext", "-y", "56", "-W", "999", "-H", "485", "-raw", file, "-");
    // Hyphenation is undone by dropping every hyphen.
    const unbroken = (/** @type {string} */ own) => own.replace(/-\s*/g, "");
    assertHolds(unbroken(text), lines.map(unbroken));
  });
  await step("pandoc reads the Word document's prose, headings and links", () => {
    const file = exported("book.docx");
    assertHolds(run("pandoc", "--to=plain", "--wrap=none", file), lines);
    const html = run("pandoc", "--to=html", "--wrap=none", file);
    assert.equal(html.match(/<h2[^>]*>\d+<\/h2>/g)?.length, scenes);
    const targets = [...html.matchAll(/<a href="#([^"]+)"/g)].map(([, id]) => id);
    assert(targets.length > 0 && targets.every((id) => html.includes(`id="${id}"`)));
  });
  await step("extwee finds the Twee's passages, links and prose", () => {
    const story = parseTwee(readFileSync(exported("book.twee"), "utf8"));
    assert(story.getPassageByName(story.start) && story.IFID && story.toTwine2HTML());
    /** @type {{tags: string[], text: string}[]} */
    const all = story.passages;
    const passages = all.filter(({ tags, text }) => !tags.includes("footer") && text);
    const link = /\[\[(?:([^\]]*)->)?([^\]]*)\]\]/g;
    const targets = passages.flatMap(({ text }) => [...new Set([...text.matchAll(link)].map((found) => found[2]))]);
    assert.equal(targets.length, edges);
    assertHolds(decoded(passages.map(({ text }) => text.replace(link, "$2")).join("\n")), lines);
  });
  await step("Harlowe and SugarCube play the Twee", async () => {
    const story = parseTwee(readFileSync(join(out, "book.twee"), "utf8"));
    (await playThrough(browser, story, join(out, "twine.html"))).forEach((shown) => assertHolds(shown, lines));
  });
  await step("Graphviz reads the DOT", () => {
    const graph = JSON.parse(run("dot", "-Tjson0", exported("map.dot")));
    assert.equal(graph.edges.length, edges);
    assert.equal(graph.objects.length, new Set([...Object.keys(links), ...Object.values(links).flat()]).size);
  });
  await step("Chromium opens the SVG and the report", async () => {
    const map = await openWithoutErrors(browser, exported("map.svg"));
    assert.equal(await map.locator("polyline").count(), edges);
    assert.equal(await map.locator("parsererror").count(), 0);
    const report = await openWithoutErrors(browser, exported("report.html", "--report"));
    assert.deepEqual(await report.locator("h2").allTextContents(), ["Problems", "Playtest notes", "Odds", "Scenes"]);
  });
  await step("Chromium clicks through the web page on a phone's screen", async () => {
    assertHolds(await clickThrough(browser, exported("book.html"), scenes), lines);
  });
}

/** @param {import("playwright-core").Browser} browser */
async function checkPlayable(browser) {
  const [samples, out] = [resolve("../../sample-modules"), resolve("out/playable")];
  rmSync(out, { recursive: true, force: true });
  mkdirSync(out, { recursive: true });
  for (const sample of readdirSync(samples)) {
    turnto("export", join(samples, sample), "--force", "--playable", "--notes", "--to", join(out, `${sample}.html`));
  }
  for (const width of [360, 1280]) {
    const [book, copy] = ["the-lantern-draft", join(out, `${width}`)];
    const scene = await playToWin(browser, join(out, `${book}.html`), width, copy);
    const { notes } = parseToml(readFileSync(`${copy}-notes.toml`, "utf8"));
    writeFileSync(`${copy}-note.toml`, Object.values(notes)[0]);
    assert.match(turnto("replay", join(samples, book), `${copy}-note.toml`), new RegExp(`playing in scene ${scene}\\b`));
    console.log(`ok  ${book}: Chromium wins at ${width} pixels, reloads in a fight, and sends a note back`);
    for (const sample of readdirSync(samples)) {
      const hasTime = await playWithoutStorage(browser, join(out, `${sample}.html`), width, join(out, `${sample}-${width}`));
      assert.equal(hasTime, sample === "the-sunken-stair");
    }
    console.log(`ok  every sample plays at ${width} pixels with storage blocked`);
  }
}

const browser = await chromium.launch({ executablePath: located("chromium") });
try {
  await checkPlayable(browser);
  for (const module of process.argv.slice(2)) {
    await check(module, browser);
  }
} finally {
  await browser.close();
}
