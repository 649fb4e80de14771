// What the player can do next, by touch and by keys.

/** @type {Record<string, [string, string]>} Each way's sign and key. */
const ARROWS = {
  west: ["←", "ArrowLeft"],
  north: ["↑", "ArrowUp"],
  south: ["↓", "ArrowDown"],
  east: ["→", "ArrowRight"],
};

/** @type {(classes: string, act: () => void, ...children: (Node | string)[]) => HTMLElement} */
function button(classes, act, ...children) {
  const made = make("button", classes, ...children);
  made.addEventListener("click", act);
  return made;
}

/** @type {(offer: Offer, index: number) => HTMLElement} */
function offered({ label, detail, asks, key }, index) {
  const words = make("span", "", label, ...(detail ? [" ", make("small", "", detail)] : []));
  if (!asks) {
    const sign = make("kbd", "", key ?? "");
    sign.setAttribute("aria-hidden", "true");
    const made = button("offer", () => choose(index), ...(key ? [sign] : []), words);
    if (key) made.setAttribute("aria-keyshortcuts", key);
    return made;
  }
  const field = Object.assign(document.createElement("input"), { required: true, placeholder: WORDS.page_answer, autocomplete: "off" });
  field.setAttribute("aria-label", label);
  field.dataset.choice = `${index}`;
  const form = make("form", "asks", words, field, make("button", "", WORDS.page_enter));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const answer = field.value;
    field.value = "";
    if (answer.trim()) choose(index, answer);
  });
  return form;
}

/** @param {Pick<View, "prompt" | "choices" | "can_fight_on" | "outcome" | "parting">} view */
function showChoices({ prompt, choices, can_fight_on, outcome, parting }) {
  const parts = prompt ? [make("h3", "", prompt)] : [];
  for (const [index, offer] of choices.entries()) {
    if (offer.role !== "plain") continue;
    if (offer.list !== null && offer.list !== choices[index - 1]?.list) {
      parts.push(...(offer.list ? [make("h3", "faint", offer.list)] : []), make("div", "list"));
    }
    if (offer.list === null) parts.push(offered(offer, index));
    else parts[parts.length - 1].append(offered(offer, index));
  }
  if (can_fight_on) parts.push(button("offer fight-on faint", () => play("fight_on"), WORDS.page_fight_on));
  if (outcome !== "playing") {
    const tone = parting ? "" : outcome === "won" ? "good" : "bad";
    parts.push(make("p", `ending ${tone}`, parting ?? WORDS[`page_${outcome}`]));
    parts.push(button("main", () => begin(""), find("#restart").textContent ?? ""));
  }
  find("#choices").replaceChildren(...parts);
}

/** @param {Offer[]} choices */
function showPad(choices) {
  const arrows = Object.entries(ARROWS).map(([way, [sign]]) => {
    const index = choices.findIndex(({ role }) => role === way);
    const made = button("", () => choose(index), sign);
    made.setAttribute("aria-label", choices[index]?.label ?? way);
    made.toggleAttribute("disabled", index < 0);
    return made;
  });
  find("#arrows").replaceChildren(...(choices.some(({ role }) => role in ARROWS) ? arrows : []));
  find("#pause").hidden = !choices.some(({ role }) => role === "tick");
  find("#command").hidden = !choices.some(({ role }) => role === "command");
  find("#pad").hidden = choices.every(({ role }) => role === "plain");
}

/** @type {(event: KeyboardEvent, choices: Offer[]) => void} */
function pressKey(event, choices) {
  const [target, line] = [/** @type {HTMLElement} */ (event.target), find("#command input")];
  if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
  if (event.key === "Escape") target.blur();
  const isTyping = target.matches("input, textarea");
  // A letter starts a command where one can be typed, so that the e of "help" does not walk east.
  if (!isTyping && !find("#command").hidden && /^\p{L}$/u.test(event.key)) return line.focus();
  const index = choices.findIndex(({ role, key }) =>
    role in ARROWS && ARROWS[role][1] === event.key
      ? !isTyping || (target === line && !line.value)
      : !isTyping && key === event.key.toLowerCase() && !(IS_BOOK && event.repeat),
  );
  if (index >= 0 && choices[index].asks) (find(`[data-choice="${index}"]`) ?? line).focus();
  else if (index >= 0) choose(index);
  else if (event.key === "Enter" && !find("#command").hidden && !target.matches("input, textarea, button")) line.focus();
  else return;
  event.preventDefault();
}

