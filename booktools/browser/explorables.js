// Put a live figure in the place of each still that has one. If anything fails, the still stays.
import { html } from "../../perceptron_lib/stepper/dom.js";
import figureStyle from "../../perceptron_lib/stepper/figure.css" with { type: "text" };
import { Explorable } from "./kit/explorable.js";
import kitStyle from "./kit/kit.css" with { type: "text" };
import optionsStyle from "./kit/options.css" with { type: "text" };
import { startPython } from "./micropython.js";

/** Go back to the still, and say why. */
function giveUp(host, error) {
  const still = host.closest("figure");
  const cause = error.message.trim().split("\n").at(-1);
  still.classList.remove("live");
  still.querySelector(".not-live")?.remove();
  still.append(
    html("p", { class: "not-live" }, `The live figure failed, so this is a still. ${cause}`),
  );
  reportError(error);
}

/** The data from the page's cell, which complain of a name that they lack. */
function readGiven({ name, given }) {
  return new Proxy(JSON.parse(given), {
    get(values, key) {
      if (key in values) return values[key];
      throw new Error(`No cell has called give("${name}", ${String(key)}=…).`);
    },
  });
}

async function bringToLife(host) {
  const [still, { name }] = [host.closest("figure"), host.dataset];
  const [call, script] = await Promise.all([startPython(), import(`./explorables/${name}.js`)]);
  const python = (path, ...values) => {
    const [module, action] = path.split(".");
    return call(`explorables.${module}`, action, ...values);
  };
  const root = host.attachShadow({ mode: "open" });
  const style = html("style", {}, figureStyle, optionsStyle, kitStyle);
  function begin() {
    const reset = () => {
      figure.stop();
      begin().reset.focus({ preventScroll: true });
    };
    const figure = new Explorable(reset, (error) => giveUp(host, error));
    const draw = script.default(figure, python, readGiven(host.dataset));
    root.replaceChildren(style, figure.node);
    figure.start(draw);
    return figure;
  }
  const number = still.querySelector(".caption-number");
  if (number) host.parentNode.firstElementChild.prepend(number.cloneNode(true));
  still.classList.add("live");
  begin();
}

for (const host of document.querySelectorAll(".explorable [data-name]")) {
  bringToLife(host).catch((error) => giveUp(host, error));
}
