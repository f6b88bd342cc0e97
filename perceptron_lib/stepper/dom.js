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

/** A finger that lands on a slider may mean to scroll. It counts once it lifts or goes sideways. */
export function rangeInput(attributes) {
  const input = html("input", { type: "range", ...attributes });
  let landed;
  const on = (type, action) => input.addEventListener(type, action);
  const count = () => {
    const hasMoved = landed && landed.value !== input.value;
    landed = undefined;
    if (hasMoved) input.dispatchEvent(new Event("input"));
  };
  on("pointerdown", ({ pointerType, clientX }) => {
    landed = pointerType === "touch" && { value: input.value, clientX };
  });
  on("input", (event) => landed && event.stopImmediatePropagation());
  on("pointermove", ({ clientX }) => landed && Math.abs(clientX - landed.clientX) > 10 && count());
  on("pointerup", count);
  on("pointercancel", () => {
    if (landed) input.value = landed.value;
    landed = undefined;
  });
  return input;
}
