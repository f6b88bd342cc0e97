// Mark the words that a search found, and bring their paragraph into view.
{
  const WORD = /[\p{L}\p{N}]+/gu;
  const NOT_PROSE = "h1, h2, h3, .math, .katex, svg, button, textarea, script, style, details";

  function add(box, words) {
    const walker = document.createTreeWalker(box, NodeFilter.SHOW_TEXT);
    const texts = [];
    while (walker.nextNode()) texts.push(walker.currentNode);
    for (const text of texts.filter((node) => !node.parentElement.closest(NOT_PROSE))) {
      // From the end, so that the places of the earlier words hold.
      for (const { 0: word, index } of [...text.data.matchAll(WORD)].reverse()) {
        if (!words.includes(word.toLowerCase())) continue;
        const range = new Range();
        range.setStart(text, index);
        range.setEnd(text, index + word.length);
        range.surroundContents(document.createElement("mark"));
      }
    }
  }
  window.marks = { WORD, add };

  addEventListener("DOMContentLoaded", async () => {
    const asked = new URLSearchParams(location.search);
    if (!asked.has("highlight")) return;
    const target =
      document.querySelector(":target") ?? document.getElementById(location.hash.slice(1));
    const passage = target?.closest("section, .exercise, dl") ?? document.querySelector("article");
    add(passage, asked.get("highlight").toLowerCase().match(WORD) ?? []);
    // A reload, or a copied address, should not do this again.
    history.replaceState(history.state, "", location.pathname + location.hash);

    const isQuoted = (block) => block.textContent.replace(/\s+/g, " ").includes(asked.get("near"));
    const quoted = [...passage.querySelectorAll("p, pre")].find(isQuoted);
    await document.fonts.ready;
    const word = quoted?.querySelector("mark") ?? quoted;
    // If it fits on the screen with its heading, the heading stays.
    const depth = word?.getBoundingClientRect().bottom - passage.getBoundingClientRect().top;
    if (depth > 0.7 * innerHeight) word.scrollIntoView({ block: "center", behavior: "instant" });
  });

  addEventListener("keydown", (event) => {
    if (event.key !== "Escape") return;
    for (const mark of document.querySelectorAll("section mark"))
      mark.replaceWith(mark.textContent);
  });
}
