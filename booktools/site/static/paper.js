// Print in the light theme. Changing the theme itself reaches every stylesheet and figure.
{
  const root = document.documentElement;
  const paper = matchMedia("print");
  let dialogOpen = false;
  let onScreen;

  const follow = () => {
    if (dialogOpen || paper.matches) {
      onScreen ??= root.dataset.theme;
      root.dataset.theme = "light";
    } else if (onScreen) {
      root.dataset.theme = onScreen;
      onScreen = undefined;
    }
  };

  // The events come in time for a figure to redraw. A preview of print styles sends neither.
  for (const name of ["beforeprint", "afterprint"]) {
    addEventListener(name, () => {
      dialogOpen = name === "beforeprint";
      follow();
    });
  }
  paper.addEventListener("change", follow);
}
