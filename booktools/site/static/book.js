// Let the keyboard reach, and so scroll, whatever is wider than its box.
// The theme does this once for code and tables, but not for maths or for folded boxes.
function markScrollers() {
  const boxes = "pre, .katex-display, .pst-scrollable-table-container, .output.text_html";
  for (const box of document.querySelectorAll(`article :is(${boxes})`)) {
    if (box.scrollWidth > box.clientWidth) box.tabIndex = 0;
    else box.removeAttribute("tabindex");
  }
}

addEventListener("load", markScrollers);
addEventListener("resize", markScrollers);
addEventListener("toggle", markScrollers, true);
document.fonts.addEventListener("loadingdone", markScrollers);

// A notebook built without the site's address links to its neighbours. A downloaded one has
// none, but here the address is known, so put it in.
addEventListener("click", async (event) => {
  const link = event.target.closest?.("a[href*='notebooks/'][href$='.ipynb']");
  if (link?.origin !== location.origin || location.protocol === "file:") return;
  event.preventDefault();
  const response = await fetch(link.href).catch(() => undefined);
  if (!response?.ok) return location.assign(link.href);
  let text = await response.text();
  for (const [neighbour, place] of Object.entries(JSON.parse(text).metadata.site_links ?? {})) {
    const address = new URL(`../${place}`, link.href).href;
    text = text.replaceAll(`](${neighbour})`, () => `](${address})`);
  }
  const save = document.createElement("a");
  save.href = URL.createObjectURL(new Blob([text], { type: "application/x-ipynb+json" }));
  save.download = decodeURIComponent(link.pathname.split("/").pop());
  save.click();
});
