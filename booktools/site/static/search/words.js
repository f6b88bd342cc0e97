// What counts as the same word, and what a word that the book lacks was meant to be.
// These are plain scripts, since a page opened as a file may not load modules.
{
  const FORMULA = /\\\(.*?\\\)/g;
  const COMPOUND = /[\p{L}\p{N}]+([-_][\p{L}\p{N}]+)*/gu;
  const QUESTIONS = "what why how when where which who do does can i my mean".split(" ");
  const stemmer = new window.Stemmer();
  const known = new Map();

  const split = (text) => text.replace(FORMULA, " ").match(window.marks.WORD) ?? [];

  function stem(word) {
    if (!known.has(word)) {
      const plain = word.toLowerCase().normalize("NFKD").replace(/\p{M}/gu, "");
      // The stemmer knows only the American -ize.
      known.set(word, stemmer.stemWord(plain.replace(/(?<=...)is(?=e|ing|ation)/, "iz")));
    }
    return known.get(word);
  }

  const stems = (text) => split(text).map(stem);
  const little = new Set([...window.stopwords, ...QUESTIONS]);
  const matters = (word) => !little.has(word.toLowerCase());

  // The fewest letters to add, drop, change or swap, to make one word of the other.
  function slips(a, b) {
    const table = [Array.from({ length: b.length + 1 }, (_, j) => j)];
    for (let i = 1; i <= a.length; i++) {
      const row = [i];
      for (let j = 1; j <= b.length; j++) {
        const changed = table[i - 1][j - 1] + (a[i - 1] === b[j - 1] ? 0 : 1);
        const swapped = a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1];
        row[j] = Math.min(changed, row[j - 1] + 1, table[i - 1][j] + 1);
        if (swapped) row[j] = Math.min(row[j], table[i - 2][j - 2] + 1);
      }
      table.push(row);
    }
    return table[a.length][b.length];
  }

  // The word of a text that starts with the typed one, or else is the fewest slips from it.
  function nearest(typed, text) {
    const counts = new Map();
    for (const word of text.replace(FORMULA, " ").toLowerCase().match(COMPOUND) ?? []) {
      counts.set(word, (counts.get(word) ?? 0) + 1);
    }
    const wanted = typed.toLowerCase();
    const allowed = Math.min(2, Math.floor((wanted.length - 1) / 4));
    const distance = (word) => {
      const joined = word.replace(/[-_]/g, "");
      if (wanted.length > 2 && joined.startsWith(wanted)) return 0;
      const hopeless = joined[0] !== wanted[0] || Math.abs(joined.length - wanted.length) > allowed;
      return hopeless ? Infinity : slips(wanted, joined);
    };
    const close = [...counts.keys()].filter((word) => distance(word) <= allowed);
    return close.sort((a, b) => distance(a) - distance(b) || counts.get(b) - counts.get(a))[0];
  }

  window.words = { FORMULA, split, stem, stems, matters, nearest };
}
