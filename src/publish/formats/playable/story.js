// Showing the story and the sheet. The book's words only ever become text nodes.

/** @type {Record<string, string>} */
const WORDS = JSON.parse(document.body.dataset.words ?? "");
const IS_BOOK = document.body.classList.contains("book");
/** The cells of a three by three grid that hold each face's pips. */
const PIPS = ["", "4", "26", "246", "0268", "02468", "023568"];
const MOST_DICE_SHOWN = 12;
const MOST_STEPS_SHOWN = IS_BOOK ? 2000 : 300;
const MOST_VITALS = 3;

/** @type {(tag: string, classes: string, ...children: (Node | string)[]) => HTMLElement} */
function make(tag, classes, ...children) {
  const element = document.createElement(tag);
  if (classes) element.className = classes;
  element.append(...children);
  return element;
}

/** @param {string?} key */
function announce(key) {
  find("#news").hidden = !key;
  find("#news").textContent = key && WORDS[`page_${key}`];
}

/** @type {(element: HTMLElement, label: string) => HTMLElement} */
function asImage(element, label) {
  element.setAttribute("role", "img");
  element.setAttribute("aria-label", label);
  return element;
}

/** @type {(face: number, hasPips: boolean) => HTMLElement} */
function die(face, hasPips) {
  const pip = (/** @type {string} */ cell) => {
    const dot = make("span", "pip");
    dot.style.gridArea = `${Math.floor(Number(cell) / 3) + 1} / ${(Number(cell) % 3) + 1}`;
    return dot;
  };
  const shown = hasPips ? make("span", "die pips", ...[...PIPS[face]].map(pip)) : make("span", "die", `${face}`);
  return asImage(shown, WORDS.page_die.replace("{n}", `${face}`));
}

/** @param {Glyphs} glyphs */
function colouredText({ layout, rows }) {
  const widths = rows.map((row) => [...row.map(([text]) => text).join("")].length);
  const columns = Math.max(1, ...widths);
  const cells = rows.flatMap((row, index) => {
    const runs = row.flatMap(([text, ink, paper]) =>
      (layout === "map" ? [...text] : [text]).map((own) => make("span", `ink${ink} paper${paper}${own === "█" ? " solid" : ""}`, own)),
    );
    const rest = layout === "map" ? Array.from({ length: columns - widths[index] }, () => make("span", "")) : ["\n"];
    return [...runs, ...rest];
  });
  const box = make("div", `screen ${layout}`, make("div", "", ...cells));
  box.style.setProperty("--columns", `${columns}`);
  box.style.setProperty("--rows", `${rows.length}`);
  return layout === "map" ? asImage(box, "The map") : box;
}

/** @param {number} index */
function picture(index) {
  const figures = /** @type {HTMLTemplateElement} */ (document.querySelector("#pictures")).content;
  return document.importNode(figures.children[index], true);
}

/** @type {(line: Line, hasPips: boolean) => Node} */
function storyLine(line, hasPips) {
  switch (line.is) {
    case "place":
      return line.name ? make("h2", "place", line.name) : make("hr", "place");
    case "picture":
      return picture(line.index);
    case "screen":
      return colouredText(line);
    case "told": {
      const dice = line.dice.slice(0, MOST_DICE_SHOWN).map((face) => die(face, hasPips));
      return make("p", `told ${line.tone}`, ...dice, make("span", "words", line.text));
    }
    case "prose": {
      const runs = line.runs.map(([words, styles]) => {
        const tag = styles.includes("bold") ? "strong" : styles.includes("italic") ? "em" : "span";
        return styles.length ? make(tag, styles.join(" "), words) : words;
      });
      return line.manner === "break" ? make("hr", "") : make(line.manner === "heading" ? "h3" : "p", line.manner, ...runs);
    }
  }
}

/**
 * Brings the story up to date, and gives the steps that are new.
 * @type {(view: View, isFresh: boolean) => HTMLElement[]}
 */
function showStory(view, isFresh) {
  const story = find("#story");
  while (Number(story.lastElementChild?.getAttribute("data-step") ?? -1) >= view.first) story.lastElementChild?.remove();
  const steps = view.steps.flatMap(({ chosen, lines }, index) => {
    if (!chosen && lines.length === 0) return [];
    const step = make("div", isFresh ? "step fresh" : "step", ...lines.map((line) => storyLine(line, view.has_pips)));
    if (chosen) step.prepend(make("p", "chosen", chosen));
    step.dataset.step = `${view.first + index}`;
    step.tabIndex = -1;
    return [step];
  });
  story.append(...steps);
  while (story.childElementCount > MOST_STEPS_SHOWN) story.firstElementChild?.remove();
  return steps;
}

/** @param {Gauge} gauge */
function gauge({ name, current, base }) {
  const shown = make("div", "gauge", make("b", "", name), make("span", "", `${current} / ${base}`), make("i", ""));
  shown.style.setProperty("--share", `${(100 * current) / Math.max(base, 1)}%`);
  return shown;
}

/** @param {Sheet} sheet */
function showSheet(sheet) {
  /** @type {(classes: string) => (entry: [string, string | number]) => HTMLElement} */
  const entry = (classes) => ([name, value]) => make("div", classes, make("dt", "", name), make("dd", "", `${value}`));
  /** @type {(name: string, value: string | number) => [string, string | number][]} */
  const ifAny = (name, value) => (value ? [[name, value]] : []);
  const items = sheet.items || (sheet.groups.length ? "" : WORDS.page_nothing);
  const list = make(
    "dl",
    "",
    entry("number")([WORDS.sheet_gold, sheet.gold]),
    ...[...ifAny(WORDS.sheet_score, sheet.score), ...sheet.counters].map(entry("number")),
    ...sheet.groups.map(([name, members]) => entry("")([name, members || WORDS.page_nothing])),
    ...[...ifAny(WORDS.sheet_items, items), ...ifAny(IS_BOOK ? WORDS.sheet_codewords : "Also", sheet.marks)].map(entry("")),
  );
  const parts = [make("h2", "", sheet.who || WORDS.sheet), make("div", "gauges", ...sheet.statistics.map(gauge)), list];
  find("#sheet").replaceChildren(...(sheet.is_blank ? [] : parts));
  const vitals = sheet.statistics.slice(0, MOST_VITALS);
  find("#vitals").replaceChildren(...vitals.map(({ name, current }) => make("span", "", name, make("b", "", `${current}`))));
}

/**
 * Draws a part again only if it has changed, so that time passing disturbs no click or selection.
 * @type {<T>(part: string, contents: T, draw: (contents: T) => void) => void}
 */
const ifChanged = (() => {
  const drawn = new Map();
  return (part, contents, draw) => {
    const text = JSON.stringify(contents);
    if (drawn.get(part) !== text) draw(contents);
    drawn.set(part, text);
  };
})();

