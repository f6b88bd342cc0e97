// Put the playground on its page, and keep it in step with the address.
import { button, html } from "../../../perceptron_lib/stepper/dom.js";
import figureStyle from "../../../perceptron_lib/stepper/figure.css" with { type: "text" };
import optionsStyle from "../kit/options.css" with { type: "text" };
import { startPython } from "../micropython.js";
import { Playground } from "./app.js";
import { decode, encode, fragmentOf, isStateLink, LinkError } from "./link.js";
import ownStyle from "./playground.css" with { type: "text" };

// Safari refuses a page that rewrites its address many times a second.
const ADDRESS_DELAY_MS = 300;
const STALLED_MS = 10_000;
const OWN_POINTS = "These points are yours to arrange. For something to try, choose a preset.";

const python = startPython();
const host = document.getElementById("playground-app");
const presets = new Map(
  Object.entries(JSON.parse(host.dataset.presets)).map(([preset, state]) => [
    preset,
    { ...state, preset },
  ]),
);
const guide = html("div", { slot: "guide" });
const sections = new Map();
const buttons = new Map();
let timer;

for (const [name, state] of presets) {
  const section = document.getElementById(name);
  const title = section.firstElementChild.firstChild.textContent;
  sections.set(name, section);
  buttons.set(
    name,
    button(title, () => {
      writeAddress(state);
      app.load(state);
    }),
  );
  // The anchor moves up here, so that the browser's own jump lands on the playground.
  section.id = `about-${name}`;
  host.before(html("span", { id: name, class: "playground-anchor" }));
  const link = html("a", { href: `#${name}` }, `Open “${title}” in the playground`);
  section.append(html("p", { class: "open-preset" }, link));
}

const app = new Playground(
  html("div", { class: "row presets", role: "group", "aria-label": "Presets" }, [
    ...buttons.values(),
  ]),
  new URL(`../../${host.dataset.wheel}`, import.meta.url).href,
  (state, edited) => {
    showGuide(state.preset);
    clearTimeout(timer);
    if (edited) timer = setTimeout(() => writeAddress(state), ADDRESS_DELAY_MS);
  },
);

function writeAddress(state) {
  const untouched = state === presets.get(state.preset);
  history.replaceState(null, "", `#${untouched ? state.preset : encode(state)}`);
}

function showGuide(name = "") {
  if (guide.dataset.preset === name) return;
  guide.dataset.preset = name;
  for (const [other, node] of buttons) node.setAttribute("aria-pressed", other === name);
  const paragraphs = sections.get(name)?.querySelectorAll(":scope > p:not(.open-preset)");
  const shown = paragraphs ?? [html("p", {}, OWN_POINTS)];
  guide.replaceChildren(...[...shown].map((paragraph) => paragraph.cloneNode(true)));
}

/** Return the state that the address names, unless it only names a place on the page. */
function addressed() {
  const fragment = fragmentOf(location.hash);
  const preset = presets.get(fragment.toLowerCase());
  if (preset || !fragment || document.getElementById(fragment)) return preset;
  if (isStateLink(fragment)) return decode(fragment);
  throw new LinkError(`There is no preset called “${fragment.slice(0, 40)}”. Choose one above.`);
}

function follow() {
  let state, fault;
  try {
    state = addressed();
  } catch (error) {
    if (!(error instanceof LinkError)) throw error;
    fault = error.message;
  }
  if (state || !app.state) app.load(state ?? presets.values().next().value);
  if (fault) app.warn(fault);
  if (state || fault) host.previousElementSibling.scrollIntoView({ behavior: "instant" });
}

/** A browser remembers a script that failed to load, so trying again means a new page. */
function offerRetry(words) {
  app.node.classList.add("unloaded");
  app.notify(words, "Try again", () => {
    writeAddress(app.state);
    location.reload();
  });
}

host.replaceChildren(guide);
host
  .attachShadow({ mode: "open" })
  .append(html("style", {}, figureStyle, optionsStyle, ownStyle), app.node);
follow();
addEventListener("hashchange", follow);

const stalled = setTimeout(
  () => offerRetry("Python is slow to arrive. You can go on waiting, or try again."),
  STALLED_MS,
);
python
  .finally(() => clearTimeout(stalled))
  .then(
    (call) => app.connect(call),
    () => offerRetry("Python could not be downloaded. Check the connection."),
  );
