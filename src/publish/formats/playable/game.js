// Running the game: moves, time, saving, and the page's own buttons.

/** In real time, the game is saved no oftener than this many milliseconds. */
const SAVE_DELAY = 2000;
const ZOOMS = [0.85, 1, 1.15, 1.3, 1.5, 1.75];

/** @type {Ask} */
let ask = () => null;
/** @type {View?} */
let view = null;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let saving;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let ticking;

const randomSeed = () => crypto.getRandomValues(new Uint32Array(1))[0];
const isPaused = () => find("#pause").getAttribute("aria-pressed") === "true";
/** @param {boolean} is */
const pause = (is) => find("#pause").setAttribute("aria-pressed", `${is}`);

function save() {
  clearTimeout(saving);
  saving = undefined;
  store.set("game", ask("save"));
}

/** @type {(next: View, isFresh: boolean) => HTMLElement[]} */
function show(next, isFresh) {
  view = next;
  const { prompt, choices, can_fight_on, outcome, parting } = next;
  const steps = showStory(next, isFresh);
  ifChanged("choices", { prompt, choices, can_fight_on, outcome, parting }, showChoices);
  ifChanged("pad", choices, showPad);
  ifChanged("sheet", next.sheet, showSheet);
  ifChanged("foes", next.foes, (foes) => find("#foes").replaceChildren(...foes.map(gauge)));
  for (const part of /** @type {const} */ (["grid", "hall"])) {
    ifChanged(part, next[part], (own) => find(`#${part}`).replaceChildren(...(own ? [colouredText(own)] : [])));
    find(`#${part}`).hidden = !next[part];
  }
  find("#back").disabled = !next.can_step_back;
  if (next.scores) store.set("scores", next.scores);
  if (next.pace) ticking ??= setTimeout(tick, next.pace);
  return steps;
}

function tick() {
  ticking = undefined;
  if (!view?.pace) return;
  if (isPaused() || document.hidden || document.querySelector("dialog[open]")) ticking = setTimeout(tick, view.pace);
  else play("tick");
}

/**
 * Shows the start of what is new, and as much of the choices as fits below it.
 * @param {Element | null | undefined} start
 */
function turnTo(start) {
  if (!IS_BOOK) {
    const log = find("#scroll");
    log.scrollTop = view?.pace || !start ? log.scrollHeight : /** @type {HTMLElement} */ (start).offsetTop;
    // A question that opens the list takes the keyboard, so that its answer is no hotkey.
    if (view?.choices[0]?.asks) /** @type {HTMLElement?} */ (document.querySelector('[data-choice="0"]'))?.focus();
    return;
  }
  find("#controls").style.minHeight = "";
  if (!start) return;
  const isNewPage = start.querySelector(".place") !== null;
  if (isNewPage) {
    const filled = find("#controls").getBoundingClientRect().top - start.getBoundingClientRect().top;
    find("#controls").style.minHeight = `calc(100dvh - ${filled}px - 5rem)`;
  } else {
    find("#choices").scrollIntoView({ block: "nearest" });
  }
  start.scrollIntoView({ block: isNewPage ? "start" : "nearest" });
  /** @type {HTMLElement} */ (start).focus({ preventScroll: true });
}

/** The step in which the present scene was entered. */
const arrival = () => [...document.querySelectorAll("#story .place")].pop()?.parentElement;

/** @param {unknown} request */
function play(request) {
  const next = ask(request);
  if (!next) return;
  const log = find("#scroll");
  const isReadingBack = log.scrollHeight - log.scrollTop - log.clientHeight > 40;
  const steps = show(next, true);
  if (request !== "tick") {
    announce(null);
    if (!IS_BOOK) turnTo(steps.at(-1));
    else turnTo(request === "step_back" ? arrival() : (steps.find((step) => step.querySelector(".place")) ?? steps.at(-1)));
  } else if (!isReadingBack) {
    log.scrollTop = log.scrollHeight;
  }
  if (next.pace) saving ??= setTimeout(save, SAVE_DELAY);
  else save();
}

/** @type {(choice: number, answer?: string) => void} */
function choose(choice, answer) {
  play({ choose: { choice, answer: answer ?? null } });
}

/**
 * A resumed game is not saved until the reader moves, so an older page can still open it whole.
 * @type {(saved: string, isOpening?: boolean) => void}
 */
function begin(saved, isOpening = false) {
  /** @type {View} */
  const next = ask({ begin: { saved, seed: randomSeed() } });
  const isNew = !saved || next.news === "unreadable";
  find("#story").replaceChildren();
  announce(next.news);
  show(next, isNew);
  pause(!isNew);
  if (!saved || !isOpening) save();
  if (isNew) turnTo(null), scrollTo(0, 0), find("#scroll").scrollTo(0, 0);
  else turnTo(IS_BOOK ? (next.foes.length ? find("#story").lastElementChild : arrival()) : null);
  if (next.news) find("#news").scrollIntoView({ block: "nearest" });
}

function showPreferences() {
  document.documentElement.dataset.theme = store.get("theme");
  document.documentElement.style.setProperty("--zoom", store.get("zoom") || "1");
}

/** @type {(selector: string, act: (element: HTMLElement) => void) => void} */
function onClick(selector, act) {
  for (const own of document.querySelectorAll(selector)) own.addEventListener("click", () => act(/** @type {HTMLElement} */ (own)));
}

onClick("[data-opens]", ({ dataset }) => {
  closeDialogs();
  [bookmarks, notes].forEach((shelf) => shelf.show());
  dialog(dataset.opens ?? "").showModal();
});
onClick("#back", () => (pause(true), play("step_back")));
onClick("#pause", (own) => (pause(!isPaused()), own.blur()));
onClick("#open-sheet", (own) => own.setAttribute("aria-expanded", `${find("#side").classList.toggle("open")}`));
onClick("#restart", (own) => askFirst(WORDS.page_restart_question, own.textContent ?? "", () => (closeDialogs(), begin(""))));
onClick("#theme", () => {
  store.set("theme", getComputedStyle(document.documentElement).colorScheme === "dark" ? "light" : "dark");
  showPreferences();
});
onClick("[data-zoom]", ({ dataset }) => {
  const now = Number(store.get("zoom") || 1);
  store.set("zoom", `${ZOOMS[ZOOMS.indexOf(now) + Number(dataset.zoom)] ?? now}`);
  showPreferences();
});
find("#command").addEventListener("submit", (event) => {
  event.preventDefault();
  const line = find("#command input");
  if (line.value.trim()) choose(view?.choices.findIndex(({ role }) => role === "command") ?? 0, line.value);
  else line.blur();
  line.value = "";
});
for (const [selector, name] of [["#notepad", "notepad"], ["#note textarea", "draft"], ["#note input", "by"]]) {
  find(selector).value = store.get(name);
  find(selector).addEventListener("input", () => store.set(name, find(selector).value));
}
addEventListener("keydown", (event) => pressKey(event, view?.choices ?? []));
document.addEventListener("visibilitychange", () => saving && save());
addEventListener("pagehide", () => saving && save());

history.scrollRestoration = "manual";
showPreferences();
if (!IS_BOOK) find("#story").setAttribute("role", "log");
if (document.body.dataset.cover) find(".cover").prepend(picture(Number(document.body.dataset.cover)));
startEngine(store.get("scores"))
  .then((started) => {
    ask = started;
    begin(store.get("game"), true);
  })
  .catch((error) => {
    announce("broken");
    throw error;
  });
