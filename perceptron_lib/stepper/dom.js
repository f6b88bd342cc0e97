// Build elements. Strings become text nodes, so a name is never read as markup.

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children.flat(Infinity).filter(Boolean));
  return node;
}

export function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

export function button(face, action, attributes = {}) {
  const node = html("button", { type: "button", ...attributes }, face);
  node.addEventListener("click", action);
  return node;
}

export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** A finger that lands on a slider moves it. If it then scrolls the page, that move is undone. */
export function rangeInput(attributes) {
  const input = html("input", { type: "range", ...attributes });
  let before;
  input.addEventListener("pointerdown", () => (before = input.value));
  input.addEventListener("pointercancel", () => {
    if (input.value === before) return;
    input.value = before;
    input.dispatchEvent(new Event("input"));
  });
  return input;
}
