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
