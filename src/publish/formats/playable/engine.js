"use strict";
// The engine, which knows every rule. The types are those of src/web/view.rs.

/** @typedef {{name: string, current: number, base: number}} Gauge */
/** @typedef {{layout: string, rows: [string, number, number][][]}} Glyphs */
/**
 * @typedef {{is: "place", name: string}
 *   | {is: "prose", manner: string, runs: [string, string[]][]}
 *   | {is: "picture", index: number}
 *   | ({is: "screen"} & Glyphs)
 *   | {is: "told", text: string, dice: number[], tone: string}} Line
 */
/** @typedef {{chosen: string?, lines: Line[]}} Turn */
/** @typedef {{label: string, detail: string, asks: boolean, key: string?, role: string, list: string?}} Offer */
/**
 * @typedef {{is_blank: boolean, who: string, statistics: Gauge[], gold: number, score: number,
 *   counters: [string, number][], groups: [string, string][], items: string, marks: string}} Sheet
 */
/**
 * @typedef {{first: number, steps: Turn[], place: string, outcome: string, parting: string?,
 *   prompt: string?, choices: Offer[], foes: Gauge[], sheet: Sheet, grid: Glyphs?, hall: Glyphs?,
 *   scores: string?, pace: number?, can_step_back: boolean, can_fight_on: boolean,
 *   has_pips: boolean, news: string?}} View
 */
/** @typedef {(request: unknown) => any} Ask */

/** @param {string} selector */
const find = (selector) => /** @type {HTMLInputElement} */ (document.querySelector(selector));

/** @param {string} selector */
function unpacked(selector) {
  const text = atob(find(selector).textContent ?? "");
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  const gzipped = /** @type {ReadableStream} */ (new Response(bytes).body);
  return new Response(gzipped.pipeThrough(new DecompressionStream("gzip")));
}

/** @type {(scores: string) => Promise<Ask>} */
async function startEngine(scores) {
  const [code, cargo] = await Promise.all([unpacked("#engine").arrayBuffer(), unpacked("#module").json()]);
  /** @type {any} */
  const engine = (await WebAssembly.instantiate(code)).instance.exports;
  /** @type {(start: number, length: number) => Uint8Array} */
  const memory = (start, length) => new Uint8Array(engine.memory.buffer, start >>> 0, length);
  /** @type {Ask} */
  const ask = (request) => {
    const bytes = new TextEncoder().encode(JSON.stringify(request));
    memory(engine.reserve(bytes.length), bytes.length).set(bytes);
    const length = engine.answer();
    return JSON.parse(new TextDecoder().decode(memory(engine.reply(), length)));
  };
  ask({ open: { cargo, scores } });
  return ask;
}

