// Keep one exercise's code in this browser. docs/editors.md gives the format.
// Only typing changes code in place. Whatever else would displace it first sets it aside.

const KEY = /^perceptron-book:([^#]*)#([^@]*)(?:@(\d+))?$/;

/** Servers offer one page as a.html, a, a/ or a/index.html. */
const pageOf = (path) => path.replace(/(\/index)?(\.html)?\/?$/, "");

export class SavedCode {
  /** Whether the storage refused the latest change. */
  refused = false;
  /** What this tab last read or wrote. Anything else in its place is another tab's. */
  #known;
  /** Versions that were set aside, and that the storage has not yet taken. */
  #waiting = [];

  /** `label` is the exercise's label, or else the cell's number on its page. */
  constructor(label, starter) {
    this.label = label;
    this.starter = starter;
    this.key = `perceptron-book:${location.pathname}#${label}`;
    const current = this.#stored().filter((version) => version.isCurrent);
    this.#known = (current.find(({ key }) => key === this.key) ?? current[0])?.code;
    this.code = this.#known ?? starter;
  }

  /** Every version but the one in the editor, the latest to be set aside first. */
  get others() {
    const versions = [...this.#waiting, ...this.#stored()].sort((a, b) => b.time - a.time);
    const seen = new Set([this.code, this.starter]);
    return versions.filter(({ code }) => !seen.has(code) && seen.add(code));
  }

  /** Whether closing the page would lose something. */
  get atRisk() {
    const stored = [this.starter, ...this.#stored().map(({ code }) => code)];
    return [this, ...this.#waiting].some(({ code }) => code.trim() && !stored.includes(code));
  }

  /** Keep a copy of `code` from the next `save` on. */
  setAside(code) {
    if (code === this.starter || !code.trim()) return;
    // The time is part of the key, so no two may share one.
    const times = [...this.#waiting, ...this.#stored()].map(({ time }) => time + 1);
    this.#waiting = this.#waiting.filter((version) => version.code !== code);
    this.#waiting.push({ code, time: Math.max(Date.now(), ...times) });
  }

  save(code) {
    this.code = code;
    const current = this.#stored().filter((version) => version.isCurrent);
    for (const version of current) if (version.code !== this.#known) this.setAside(version.code);
    this.#write(() => {
      if (code === this.starter) localStorage.removeItem(this.key);
      else localStorage.setItem(this.key, code);
      for (const { key } of current) if (key !== this.key) localStorage.removeItem(key);
      this.#known = code;
    });
  }

  /** Try a refused change again, or keep a copy of code that another tab has typed over. */
  rescue() {
    if (this.refused) this.save(this.code);
    else if (this.atRisk) {
      this.setAside(this.code);
      this.#write();
    }
  }

  #write(change) {
    try {
      // In this order, a storage that fills up half way still holds all that it held.
      for (const version of [...this.#waiting]) this.#store(version);
      change?.();
      this.refused = false;
    } catch {
      this.refused = true;
    }
  }

  #store({ code, time }) {
    const copies = this.#stored().filter((old) => old.isOurs && old.time && old.code === code);
    localStorage.setItem(`${this.key}@${time}`, code);
    for (const { key } of copies) localStorage.removeItem(key);
    this.#waiting.shift();
  }

  /** A label is unique in a book, so it also finds the code of a page that has been moved. */
  #stored() {
    try {
      return Object.keys(localStorage).flatMap((key) => {
        const [, path, label, time] = KEY.exec(key) ?? [];
        if (label !== String(this.label)) return [];
        const isOurs = pageOf(path) === pageOf(location.pathname);
        const code = localStorage.getItem(key);
        if (code === null || !(isOurs || label === this.label)) return [];
        return { key, code, time: Number(time ?? 0), isOurs, isCurrent: isOurs && !time };
      });
    } catch {
      this.refused = true;
      return [];
    }
  }
}
