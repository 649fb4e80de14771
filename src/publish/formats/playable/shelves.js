// The reader's bookmarks and the tester's notes. Each holds a whole game.

/** @typedef {{name: string, title: string, text: string, time: number, saved: string, file?: string}} Kept */

/** @param {string} id */
const dialog = (id) => /** @type {HTMLDialogElement} */ (document.getElementById(id));

/** @type {(question: string, verb: string, act: () => void) => void} */
function askFirst(question, verb, act) {
  find("#asked").textContent = question;
  find("#agree").textContent = verb;
  find("#agree").onclick = act;
  dialog("question").showModal();
}

function closeDialogs() {
  document.querySelectorAll("dialog").forEach((own) => own.close());
}

class Shelf {
  /** @param {string} id */
  constructor(id) {
    this.id = id;
  }

  /**
   * Read afresh each time, since another tab may have added to it.
   * @returns {Kept[]}
   */
  all() {
    try {
      return [...JSON.parse(store.get(this.id))];
    } catch {
      return [];
    }
  }

  /** @param {Kept[]} all */
  keep(all) {
    store.set(this.id, JSON.stringify(all));
    this.show();
  }

  /** @param {Pick<Kept, "text" | "file">} own */
  add(own) {
    const name = `note-${[randomSeed(), randomSeed()].map((part) => part.toString(16)).join("")}`;
    const title = IS_BOOK ? ([...document.querySelectorAll("#story .place")].pop()?.textContent ?? "") : (view?.place ?? "");
    this.keep([{ name, title, time: Date.now(), saved: ask("save"), ...own }, ...this.all()]);
  }

  show() {
    const rows = this.all().map(({ name, title, text, time, saved }) => {
      const when = new Date(time).toLocaleString(document.documentElement.lang, { dateStyle: "medium", timeStyle: "short" });
      const load = () => (closeDialogs(), begin(saved));
      const remove = () => this.keep(this.all().filter((own) => own.name !== name));
      return make(
        "li",
        "",
        make("span", "", make("small", "faint", [title, when].filter(Boolean).join(" · ")), text),
        button("", () => askFirst(WORDS.page_load_question, WORDS.page_load, load), WORDS.page_load),
        button("", () => askFirst(text || title, WORDS.page_delete, remove), WORDS.page_delete),
      );
    });
    find(`#${this.id} ul`).replaceChildren(...rows);
    find("#save-notes").disabled = notes.all().length === 0;
  }
}

const [bookmarks, notes] = [new Shelf("bookmarks"), new Shelf("notes")];
const GLIMPSE = 70;

find("#bookmark").addEventListener("click", () => {
  const scene = [...document.querySelectorAll("#story .place")].pop();
  const words = [...(scene?.parentElement?.querySelector(".place ~ p")?.textContent ?? "")];
  bookmarks.add({ text: words.slice(0, GLIMPSE).join("") + (words.length > GLIMPSE ? "…" : "") });
});

find("#note").addEventListener("submit", (event) => {
  event.preventDefault();
  const [text, by] = [find("#note textarea").value, find("#note input").value];
  if (!text.trim()) return;
  notes.add({ text, file: ask({ note: { text, by } }) });
  find("#note textarea").value = "";
  store.set("draft", "");
});

find("#save-notes").addEventListener("click", () => {
  const text = ask({ bundle: Object.fromEntries(notes.all().map(({ name, file }) => [name, file])) });
  const href = URL.createObjectURL(new Blob([text], { type: "application/toml" }));
  Object.assign(document.createElement("a"), { href, download: `${document.title} notes.toml` }).click();
});

