// List an exercise's other versions, each with a button that brings it back.
import { button, html } from "../../perceptron_lib/stepper/dom.js";

const WHEN = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });

export function versionList(bringBack) {
  const [summary, list] = [html("summary"), html("ol")];
  const node = html("details", { class: "versions" }, summary, list);
  const item = ({ code, time }) => {
    const origin = time ? `Set aside on ${WHEN.format(time)}` : "Saved earlier, or in another tab";
    const restore = button("Bring back", () => bringBack(code));
    const listing = html("pre", { tabindex: 0 }, code);
    return html("li", {}, html("div", { class: "bar" }, restore, origin), listing);
  };
  const show = (versions) => {
    node.hidden = !versions.length;
    summary.textContent = `Other versions of your code (${versions.length})`;
    list.replaceChildren(...versions.map(item));
  };
  return { node, show };
}
