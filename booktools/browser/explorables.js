// Put a live figure in the place of each still that has one. If anything fails, the still stays.
import { html } from "../../perceptron_lib/stepper/dom.js";
import figureStyle from "../../perceptron_lib/stepper/figure.css" with { type: "text" };
import { Explorable } from "./kit/explorable.js";
import kitStyle from "./kit/kit.css" with { type: "text" };
import optionsStyle from "./kit/options.css" with { type: "text" };
import { startPython } from "./micropython.js";

async function bringToLife(host) {
  const still = host.closest("figure");
  const { name, given } = host.dataset;
  const [call, script] = await Promise.all([startPython(), import(`./explorables/${name}.js`)]);
  const python = (path, ...values) => {
    const [module, action] = path.split(".");
    return call(`explorables.${module}`, action, ...values);
  };
  const root = host.attachShadow({ mode: "open" });
  const style = html("style", {}, figureStyle, optionsStyle, kitStyle);
  function begin() {
    const figure = new Explorable(() => {
      figure.stop();
      begin().reset.focus({ preventScroll: true });
    });
    const draw = script.default(figure, python, JSON.parse(given));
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
  bringToLife(host).catch((error) => {
    const still = host.closest("figure");
    still.classList.remove("live");
    still.append(html("p", { class: "not-live" }, "The live figure did not load. Try a reload."));
    throw error;
  });
}
