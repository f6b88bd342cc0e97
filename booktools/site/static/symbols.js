// Give w and x their colours in every formula, as in the figures. This works on what KaTeX has
// typeset, so that it can never spoil a formula. The window hears of loading after KaTeX does.
addEventListener("DOMContentLoaded", () => {
  const letters = ".katex-html :is(.mathnormal, .mathbf, .boldsymbol):not(.mtight)";
  for (const letter of document.querySelectorAll(letters)) {
    if (!/^[wx]$/.test(letter.textContent)) continue;
    // An index takes the colour of its letter.
    const whole = letter.nextElementSibling?.matches(".msupsub") ? letter.parentNode : letter;
    whole.classList.add(`as-${letter.textContent}`);
  }
});
