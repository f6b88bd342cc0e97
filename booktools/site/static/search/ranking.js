// Put first the passage that explains the words, and not the one that merely repeats them.
{
  const { split, stem, stems, matters, nearest } = window.words;
  // What a word is worth in each place, beside one mention in the text.
  const WORTH = { defined: 4, heading: 4, stressed: 1.5, page: 0.5, code: 0.2 };
  const OUTSIDE_THE_CHAPTERS = 0.6;
  const AS_A_PHRASE = 3;

  const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
  const textOf = ({ heading, paragraphs, code, stressed }) =>
    [heading, paragraphs, code, stressed].flat().join("\n");

  // How often a text has a phrase, which is a list of one stem or more.
  function count(phrase, text) {
    const all = stems(text);
    return all.filter((_, at) => phrase.every((word, next) => all[at + next] === word)).length;
  }

  // "Kernel" is all of the term "kernel", and half of "Gaussian kernel".
  function share(phrase, name) {
    if (!count(phrase, name)) return 0;
    return Math.min(1, phrase.length / split(name).filter(matters).length);
  }

  function prominence(phrase, { heading, defined, stressed }) {
    const shares = (names) => Math.min(2, sum(names.map((name) => share(phrase, name))));
    return (
      WORTH.heading * Math.sqrt(share(phrase, heading)) +
      WORTH.defined * shares(defined) +
      WORTH.stressed * Math.min(1, shares(stressed))
    );
  }

  // A score for each passage. Rare phrases count for more, and repeats for less and less.
  function scores(phrase, passages) {
    let earlier = 0;
    const raw = passages.map((passage) => {
      const inCode = WORTH.code * Math.min(2, count(phrase, passage.code.join("\n")));
      const mentions = count(phrase, passage.paragraphs.join("\n")) + inCode;
      const named = prominence(phrase, passage);
      if (!mentions && !named) return 0;
      // A book explains a word the first time that it makes much of it.
      const novelty = 0.5 + 0.5 / (1 + earlier);
      earlier += named / WORTH.heading;
      return Math.log2(1 + mentions) + named * novelty + WORTH.page * count(phrase, passage.page);
    });
    const rarity = Math.log(1 + passages.length / (1 + raw.filter(Boolean).length));
    return raw.map((score) => score * rarity);
  }

  // The words to look for, and each typed word that the book lacks with what stands in for it.
  function understand(query, passages) {
    const text = passages.map(textOf).join("\n");
    const present = new Set(stems(text));
    const lacking = new Map();
    const all = split(query).flatMap((word) => {
      if (present.has(stem(word)) || !matters(word)) return word;
      lacking.set(word, nearest(word, text));
      return split(lacking.get(word) ?? "");
    });
    const chief = split(query).some(matters) ? all.filter(matters) : all;
    const phrase = all.slice(all.indexOf(chief[0]), all.lastIndexOf(chief.at(-1)) + 1);
    return { terms: [...new Set(chief.map(stem))], phrase: phrase.map(stem), lacking };
  }

  // The passages that have every term, or failing that the most of them, with the best first.
  function rank({ terms, phrase }, passages) {
    const byTerm = terms.map((term) => scores([term], passages));
    const together = phrase.length > 1 ? scores(phrase, passages) : [];
    const rated = passages.map((passage, at) => {
      const own = byTerm.map((all) => all[at]).filter(Boolean);
      const score = sum(own) / own.length + AS_A_PHRASE * (together[at] ?? 0);
      const standing = passage.in_chapter ? 1 : OUTSIDE_THE_CHAPTERS;
      return { passage, held: own.length, score: score * standing };
    });
    const most = Math.max(1, ...rated.map(({ held }) => held));
    const best = rated.filter(({ held }) => held === most).sort((a, b) => b.score - a.score);
    return { found: best.map(({ passage }) => passage), complete: most === terms.length };
  }

  window.ranking = { count, understand, rank };
}
