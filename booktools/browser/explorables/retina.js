// Chapter 10: a letter on the retina, the units that it fires, and what moving it does.
import { box, range, sum } from "../kit/maths.js";
import { count, say } from "../kit/words.js";

const [SIDE, COLUMNS, BASE] = [20, 32, -8.5];

export default (figure, python, { letters, pictures, wires, weights, biases }) => {
  python("retina.build", wires, weights, biases);
  let ink, unmoved;
  const shape = { width: 290, least: 145 };
  const alts = [
    "The letter on a grid of pixels",
    "Units, lit if they fire, and a bar for each score",
  ];
  const retina = figure.picture({
    ...shape,
    view: box(0, SIDE),
    title: "The retina",
    alt: alts[0],
  });
  const view = box(0, COLUMNS, -16, Math.ceil(wires.length / COLUMNS));
  const units = figure.picture({ ...shape, view, title: "The units", alt: alts[1] });

  /** The cell that lies under this one before the picture is moved. It wraps round. */
  const source = (k) => k - (k % SIDE) + ((k + SIDE - shift.value) % SIDE);

  function hold(picture) {
    [ink, unmoved, shift.value] = [[...picture], undefined, 0];
  }

  /** While the reader draws, a finger on the retina cannot scroll the page. */
  function setDrawing(isDrawing) {
    retina.painting = isDrawing;
    retina.node.classList.toggle("large", isDrawing);
    pencil.textContent = isDrawing ? "Stop drawing" : "Draw on it";
  }

  /** The pen is two cells wide. A tap on ink rubs it out. */
  function touch([across, up], isStroke) {
    const covered = [0, 1, SIDE, SIDE + 1].map((back) =>
      source((SIDE - up) * SIDE + across - back),
    );
    const inked = Number(isStroke || covered.some((k) => !ink[k]));
    for (const k of covered) ink[k] = inked;
    [unmoved, letter.value] = [undefined, -1];
  }
  retina.onTap("The pen", [10, 10], { step: 1, inset: 1 }, touch);
  const shift = figure.slider("Move it", { range: [-5, 5], value: 0 });
  const changed = () => hold(pictures[letter.value]);
  const letter = figure.choice("Letter", letters, { changed });
  figure.button("Draw a new letter", () => {
    letter.value = -1;
    hold(ink.map(() => 0));
    setDrawing(true);
  });
  const pencil = figure.button("", () => setDrawing(!retina.painting));
  changed();
  setDrawing(false);
  const tallest = Math.max(...pictures.flatMap((own) => python("retina.look", own).scores));

  function bar(pen, score, k, hasWon) {
    const [left, middle, right] = [0.15, 0.5, 0.85].map(
      (at) => ((k + at) * COLUMNS) / letters.length,
    );
    const height = Math.max(-3.8, Math.min((5.5 * score) / tallest, 5.5));
    return [
      pen.box(hasWon ? "full" : "strong", left, right, BASE, BASE + height),
      pen.text(hasWon ? "name" : "quiet", [middle, -14], letters[k]),
    ];
  }

  function words({ fired, winner }) {
    if (!ink.includes(1)) return "The retina is blank. Draw a large letter in the middle.";
    const verdict =
      letter.value >= 0 && `, which is ${letter.value === winner ? "right" : "wrong"}`;
    const kept = sum(fired.map((fires, k) => fires * unmoved.fired[k]));
    const effect = shift.value
      ? `Moved by ${count(Math.abs(shift.value), "pixel")}, it fires <x>${kept}</x> of the
        ${sum(unmoved.fired)} units that it fired before, and ${sum(fired) - kept} others (grey).`
      : `The picture fires <x>${kept}</x> of the ${wires.length} units.`;
    return say`<b>The machine says ${letters[winner]}${verdict}.</b> ${effect}`;
  }

  return () => {
    const picture = range(SIDE * SIDE).map((k) => ink[source(k)]);
    unmoved ??= python("retina.look", ink);
    const seen = shift.value ? python("retina.look", picture) : unmoved;
    const inks = picture.map((inked) => inked && "inked");
    const lamps = seen.fired.map((fires, k) => fires && (unmoved.fired[k] ? "x" : "quiet pale"));
    retina.draw((pen) => pen.cells(inks, SIDE));
    units.draw((pen) => [
      pen.cells(lamps, COLUMNS),
      pen.text("quiet", [COLUMNS, 0], "scores", -24, -10),
      pen.line("faint", [0, BASE], [COLUMNS, BASE]),
      seen.scores.map((score, k) => bar(pen, score, k, ink.includes(1) && k === seen.winner)),
    ]);
    return words(seen);
  };
};
