// What the browser keeps for this book. Where it keeps nothing, this page remembers until it is closed.

const store = {
  /** @type {Map<string, string>} What the browser would not take. */
  unsaved: new Map(),

  /** @param {string} name */
  key: (name) => `turnto-play:${document.body.dataset.book}:${name}`,

  /** @param {string} name */
  get(name) {
    try {
      return this.unsaved.get(name) ?? localStorage.getItem(this.key(name)) ?? "";
    } catch {
      return "";
    }
  },

  /** @type {(name: string, text: string) => void} */
  set(name, text) {
    try {
      localStorage.setItem(this.key(name), text);
      this.unsaved.delete(name);
    } catch {
      if (this.unsaved.size === 0) announce("unsaved");
      this.unsaved.set(name, text);
    }
  },
};

