// "Copy link" and "Copy as Python".
import { button, html } from "../../../perceptron_lib/stepper/dom.js";
import { encode } from "./link.js";

/** `wheel` is the address from which the library is installed. */
export function sharing(app, wheel) {
  const text = html("textarea", { readonly: "", rows: 6, hidden: "", spellcheck: false });
  const status = html("p", { class: "small-print", role: "status" });

  // The text is shown as well, since a browser may refuse the clipboard.
  async function offer(what, content) {
    Object.assign(text, { value: content, hidden: false, ariaLabel: what });
    try {
      await navigator.clipboard.writeText(content);
      status.textContent = `${what} is copied.`;
    } catch {
      text.select();
      status.textContent = `${what} is selected. Copy it from the box.`;
    }
  }

  const link = button("Copy link", () =>
    offer("The link", new URL(`#${encode(app.state)}`, location.href).href),
  );
  const python = button("Copy as Python", () =>
    app.ask("program", wheel, (code) => offer("The program", code)),
  );
  return {
    node: html(
      "div",
      { class: "sharing" },
      html("div", { class: "row" }, link, python),
      status,
      text,
    ),
    show(trained) {
      python.setAttribute("aria-disabled", !trained);
    },
    clear() {
      text.hidden = true;
      status.textContent = "";
    },
  };
}
