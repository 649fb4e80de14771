// Turns the pages, rolls the dice, and keeps the bookmark and the sheet. It knows no rule.
"use strict";
(() => {
  /** @typedef {{bookmark?: string, sheet: Record<string, string>}} Kept */

  /** The cells of a three by three grid that hold each face's pips. */
  const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];
  const KEY = `turnto:1:${document.body.dataset.book}`;

  /** @param {string} selector */
  const one = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));
  const fields = /** @type {NodeListOf<HTMLInputElement>} */ (document.querySelectorAll("#sheet [name]"));
  const number = /** @type {HTMLInputElement} */ (one("#number"));
  let kept = load();
  let diceCount = 2;

  /** @returns {Kept} */
  function load() {
    try {
      const found = JSON.parse(localStorage.getItem(KEY) ?? "{}");
      return { bookmark: found.bookmark, sheet: { ...found.sheet } };
    } catch {
      return { sheet: {} };
    }
  }

  function save() {
    try {
      localStorage.setItem(KEY, JSON.stringify(kept));
    } catch {
      // A private window may refuse. The book can still be played.
    }
  }

  /** @param {string | undefined} id */
  function section(id) {
    const found = id ? document.getElementById(id) : null;
    return found?.matches("section") ? found : null;
  }

  function show() {
    const open = section(location.hash.slice(1)) ?? one("#cover");
    document.querySelector("section.open")?.classList.remove("open");
    open.classList.add("open");
    if (/^s\d/.test(open.id)) {
      kept.bookmark = open.id;
      save();
    }
    one("#resume").hidden = !section(kept.bookmark);
    one("#resume").setAttribute("href", `#${kept.bookmark ?? "cover"}`);
    one("#resume span").textContent = kept.bookmark?.slice(1) ?? "";
    reveal(null);
    open.focus({ preventScroll: true });
    scrollTo(0, 0);
  }

  /** Opens the panel with this id, and closes the other. @param {string | null} id */
  function reveal(id) {
    for (const button of document.querySelectorAll("[aria-controls]")) {
      const panel = one(`#${button.getAttribute("aria-controls")}`);
      panel.hidden = panel.id !== id;
      button.setAttribute("aria-expanded", String(!panel.hidden));
    }
  }

  /** @param {number} face */
  function die(face) {
    const cube = document.createElement("span");
    cube.className = "die";
    cube.setAttribute("role", "img");
    cube.setAttribute("aria-label", String(face));
    for (let cell = 0; cell < 9; cell++) {
      const spot = cube.appendChild(document.createElement("span"));
      spot.className = PIPS[face - 1].includes(cell) ? "pip" : "";
    }
    return cube;
  }

  /** @param {number} count */
  function roll(count) {
    diceCount = count;
    const faces = Array.from({ length: count }, () => 1 + Math.floor(Math.random() * 6));
    const total = faces.reduce((sum, face) => sum + face);
    reveal("dice");
    one("#dice output").replaceChildren(...faces.map(die), `= ${total}`);
  }

  function fillSheet() {
    for (const field of fields) {
      field.value = kept.sheet[field.name] ?? field.defaultValue;
    }
  }

  /** @param {Event} event */
  function turnToNumber(event) {
    event.preventDefault();
    const id = `s${Number(number.value)}`;
    if (section(id)) {
      number.value = "";
      location.hash = id;
    } else {
      number.setCustomValidity(number.dataset.missing ?? "");
      number.reportValidity();
    }
  }

  function restart() {
    if (confirm(one("#restart").dataset.question)) {
      kept = { sheet: {} };
      save();
      fillSheet();
      location.hash = "cover";
      show();
    }
  }

  for (const field of fields) {
    field.addEventListener("input", () => {
      kept.sheet[field.name] = field.value;
      save();
    });
  }
  for (const button of document.querySelectorAll("[data-dice]")) {
    button.addEventListener("click", () => roll(Number(button.getAttribute("data-dice"))));
  }
  one("#roll").addEventListener("click", () => roll(diceCount));
  one("#open-sheet").addEventListener("click", () => reveal(one("#sheet").hidden ? "sheet" : null));
  one("#back").addEventListener("click", () => history.back());
  one("#restart").addEventListener("click", restart);
  one("footer form").addEventListener("submit", turnToNumber);
  number.addEventListener("input", () => number.setCustomValidity(""));
  addEventListener("keydown", (event) => event.key === "Escape" && reveal(null));
  addEventListener("hashchange", show);

  document.body.classList.add("paged");
  fillSheet();
  if (!location.hash && section(kept.bookmark)) {
    location.replace(`#${kept.bookmark}`);
  }
  show();
})();
