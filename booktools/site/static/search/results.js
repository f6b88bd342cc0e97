// Show what the search page's address asks for. What was typed is only ever set as text.
addEventListener("DOMContentLoaded", () => {
  const { FORMULA, split, stem } = window.words;
  const MOST_RESULTS = 25;
  const MOST_LETTERS = 200;

  function element(tag, className, ...children) {
    const made = Object.assign(document.createElement(tag), { className });
    made.append(...children);
    return made;
  }

  // marks.js reads the address: the words as they are spelt there, and where to scroll to.
  function address(passage, text, words) {
    const url = new URL(passage.address, location);
    // Formulas, and the joins that the index made, are not in the page as they are here.
    const pieces = text.split(FORMULA).flatMap((piece) => piece.split(/ \| |: /));
    const near = pieces
      .sort((a, b) => b.length - a.length)[0]
      .trim()
      .slice(-40);
    url.search = new URLSearchParams({ highlight: words.join(" "), near });
    return url;
  }

  function result(passage, sought) {
    const { text, code } = window.snippet(passage, sought);
    const spelt = split([passage.heading, text, ...passage.paragraphs].join(" ").toLowerCase());
    const words = [...new Set(spelt)].filter((word) => sought.terms.includes(stem(word)));
    const link = element("a", "", passage.heading);
    link.href = address(passage, text, words);
    const page = passage.page === passage.heading ? [] : [element("p", "page", passage.page)];
    const quoted = element("p", "snippet", code ? element("code", "", text) : text);
    const item = element("li", "", ...page, element("h2", "", link), quoted);
    // A paragraph may carry on a sentence that a formula broke.
    if (!code && /^[a-z]+ /.test(text)) quoted.prepend("… ");
    window.renderMathInElement?.(item, window.katex_options);
    window.marks.add(quoted, words);
    return item;
  }

  function summary({ lacking }, { found, complete }) {
    const notes = [...lacking].map(([typed, meant]) =>
      meant ? `Showing “${meant}” for “${typed}”.` : `Nothing was found for “${typed}”.`,
    );
    if (!found.length) return [...notes, "Try another word."].join(" ");
    if (!complete) notes.push("No passage has all of the words.");
    const number = found.length === 1 ? "1 passage" : `${found.length} passages`;
    const cut = found.length > MOST_RESULTS ? `, showing the best ${MOST_RESULTS}` : "";
    return [...notes, `Found ${number}${cut}.`].join(" ");
  }

  const query = new URLSearchParams(location.search).get("q")?.trim() ?? "";
  const box = document.querySelector(".search-page input");
  const status = document.querySelector(".search-summary");
  box.value = query;
  if (!query) {
    box.focus(); // Only now, or a phone's keyboard would hide the results.
  } else if (!window.passages) {
    status.textContent = "The book’s index did not load. Reload the page to try again.";
  } else {
    const sought = window.ranking.understand(query.slice(0, MOST_LETTERS), window.passages);
    const ranked = window.ranking.rank(sought, window.passages);
    const items = ranked.found.slice(0, MOST_RESULTS).map((passage) => result(passage, sought));
    document.querySelector("#search-results").append(...items);
    status.textContent = summary(sought, ranked);
    document.title = `${query} - ${document.title}`;
  }
});
