// A narrow screen shrinks a figure's labels. Open it at the size it was drawn, to pan around.
{
  const SHRUNK = 0.85; // below this, the smallest labels are under 12 px
  const drawnWidth = (image) => Number.parseFloat(image.style.width) || image.naturalWidth;

  function enlarge(image, event) {
    const dialog = document.createElement("dialog");
    dialog.className = "enlarged";
    dialog.ariaLabel = "Enlarged figure";
    dialog.innerHTML = `
      <form method="dialog"><p></p><button class="close-button">Close</button></form>
      <div role="group" aria-label="The figure" tabindex="0" autofocus><img></div>`;
    const [hint, view, large] = dialog.querySelectorAll("p, div, img");
    Object.assign(large, { src: image.src, alt: image.alt });
    const { left, top, width, height } = image.getBoundingClientRect();
    large.style.aspectRatio = width / height;
    large.style.width = `max(${drawnWidth(image)}px, min(100%, ${image.naturalWidth}px))`;
    dialog.addEventListener("close", () => dialog.remove());
    document.body.append(dialog);
    dialog.showModal();

    const number = image.closest("figure")?.querySelector(".caption-number")?.textContent ?? "";
    const advice = view.scrollWidth > view.clientWidth ? "Swipe or scroll to see the rest." : "";
    hint.append(Object.assign(document.createElement("b"), { textContent: number }), advice);
    // Start at the part that was tapped. A key has no place, and starts at the corner.
    if (event.detail === 0) return;
    view.scrollLeft = ((event.clientX - left) / width) * large.width - view.clientWidth / 2;
    view.scrollTop = ((event.clientY - top) / height) * large.height - view.clientHeight / 2;
  }

  const sizes = new ResizeObserver((changes) => {
    for (const { target: image, contentRect } of changes) {
      const link = image.parentElement;
      // A hidden picture, such as one that a live figure replaces, leaves no cue and no link.
      link.inert = contentRect.width === 0;
      link.classList.toggle(
        "shrunk",
        !link.inert && contentRect.width < SHRUNK * drawnWidth(image),
      );
    }
  });

  // Sphinx links each sized picture to its file, which is what a reader without scripts gets.
  for (const image of document.querySelectorAll("a.image-reference[href*='_images/'] > img")) {
    sizes.observe(image);
    image.parentElement.addEventListener("click", (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
      event.preventDefault();
      enlarge(image, event);
    });
  }
}
