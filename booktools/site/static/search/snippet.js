// Choose the few sentences of a passage that show best why it was found.
{
  const { FORMULA } = window.words;
  const { count } = window.ranking;
  const LENGTH = 240;
  // A sentence ends at a stop, which may be inside a formula, but not at someone's initial.
  const BETWEEN_SENTENCES = /(?<=(?<!\b[A-Z])[.?!](?:[”)]|\}\\\))?) (?=[A-Z“(]|\\\()/;

  const highest = (items, rate) =>
    items.reduce((best, item) => (rate(item) > rate(best) ? item : best));

  window.snippet = (passage, { terms, phrase }) => {
    const held = (text) => [phrase, ...terms.map((term) => [term])].filter((p) => count(p, text));
    const names = [...passage.defined, ...passage.stressed].filter((name) => held(name).length);
    const rate = (text) =>
      held(text).length + (names.some((name) => text.includes(name)) ? 0.5 : 0);

    const paragraph = highest([passage.paragraphs[0] ?? "", ...passage.paragraphs], rate);
    const line = highest(["", ...passage.code], rate);
    if (rate(line) && !rate(paragraph) && !rate(passage.heading)) return { text: line, code: true };

    const sentences = paragraph.split(BETWEEN_SENTENCES);
    const fits = (from, to) =>
      sentences.slice(from, to).join(" ").replace(FORMULA, "x").length < LENGTH;
    let from = sentences.indexOf(highest(sentences, rate));
    let to = from + 1;
    while (to < sentences.length && fits(from, to + 1)) to++;
    while (from > 0 && fits(from - 1, to)) from--;
    return { text: sentences.slice(from, to).join(" "), code: false };
  };
}
