// Put the playground on its page, and keep it in step with the address.
import { button, html } from "../../../perceptron_lib/stepper/dom.js";
import figureStyle from "../../../perceptron_lib/stepper/figure.css" with { type: "text" };
import { Playground } from "./app.js";
import { decode, encode, isStateLink, LinkError } from "./link.js";
import ownStyle from "./playground.css" with { type: "text" };

// Safari refuses a page that rewrites its address many times a second.
const ADDRESS_DELAY_MS = 300;

const host = document.getElementById("playground-app");
const presets = new Map(Object.entries(JSON.parse(host.dataset.presets)));
const guide = html("div", { slot: "guide" });
const sections = new Map();
const buttons = new Map();
let timer;

for (const name of presets.keys()) {
  const section = document.getElementById(name);
  const title = section.firstElementChild.firstChild.textContent;
  sections.set(name, section);
  buttons.set(
    name,
    button(title, () => {
      history.replaceState(null, "", `#${name}`);
      choose(name);
    }),
  );
  // The anchor moves up here, so that the browser's own jump lands on the playground.
  section.id = `about-${name}`;
  host.before(html("span", { id: name, class: "playground-anchor" }));
}

const header = [
  html("div", { class: "row presets", role: "group", "aria-label": "Presets" }, [
    ...buttons.values(),
  ]),
  html("slot", { name: "guide" }),
];
const app = new Playground(header, (state) => {
  clearTimeout(timer);
  timer = setTimeout(() => history.replaceState(null, "", `#${encode(state)}`), ADDRESS_DELAY_MS);
});

function choose(name, state = presets.get(name)) {
  clearTimeout(timer);
  for (const [other, node] of buttons) node.setAttribute("aria-pressed", other === name);
  const paragraphs = sections.get(name)?.querySelectorAll(":scope > p:not(.open-preset)") ?? [];
  guide.replaceChildren(...[...paragraphs].map((paragraph) => paragraph.cloneNode(true)));
  app.load(state);
}

function follow() {
  const fragment = location.hash.slice(1);
  if (presets.has(fragment)) choose(fragment);
  else if (isStateLink(fragment)) {
    try {
      choose(undefined, decode(fragment));
    } catch (error) {
      if (!(error instanceof LinkError)) throw error;
      app.warn(error.message);
    }
  } else return;
  host.previousElementSibling.scrollIntoView({ behavior: "instant" });
}

for (const [name, section] of sections) {
  const link = html(
    "a",
    { href: `#${name}` },
    `Open “${buttons.get(name).textContent}” in the playground`,
  );
  section.append(html("p", { class: "open-preset" }, link));
}
host.replaceChildren(guide);
host.attachShadow({ mode: "open" }).append(html("style", {}, figureStyle, ownStyle), app.node);
if (!presets.has(location.hash.slice(1))) choose(presets.keys().next().value);
follow();
addEventListener("hashchange", follow);
