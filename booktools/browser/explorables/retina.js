// Chapter 10: a letter on the retina, the units that it fires, and what moving it does.
import { area, asX, bold, cells, count, label, line, range, shade, square } from "../kit/shapes.js";

const [SIDE, COLUMNS] = [20, 32];

export default (figure, python, { letters, pictures, wires, weights, biases }) => {
  python("retina.build", wires, weights, biases);
  let [ink, unmoved] = [];
  const retina = figure.picture({
    ...{ view: square(0, SIDE), width: 290, least: 145, title: "The retina" },
    alt: "A grid of 20 by 20 cells, with the letter on it",
  });
  const tall = Math.ceil(wires.length / COLUMNS);
  const units = figure.picture({
    ...{
      view: [
        [0, COLUMNS],
        [-16, tall],
      ],
      width: 290,
      least: 145,
      title: "Units and scores",
    },
    alt: "The association units, lit if they fire, above a bar for each letter's score",
  });

  /** The cell that lies under this one before the picture is moved. It wraps round. */
  const source = (k) => k - (k % SIDE) + ((k + SIDE - shift.value) % SIDE);

  function hold(picture, painting) {
    [ink, unmoved, retina.painting, shift.value] = [[...picture], undefined, painting, 0];
    pen.textContent = painting ? "Put the pen down" : "Draw your own";
  }

  // The pen is two cells wide. A tap on ink rubs it out.
  retina.onTap(
    "The pen",
    [10, 10],
    { step: 1, within: square(1, SIDE - 1) },
    ([across, up], stroke) => {
      const corner = (SIDE - up) * SIDE + across;
      const covered = [0, 1, SIDE, SIDE + 1].map((back) => source(corner - back));
      const shadeIn = stroke || covered.some((k) => !ink[k]);
      for (const k of covered) ink[k] = Number(shadeIn);
      [unmoved, letter.value] = [undefined, -1];
    },
  );
  const letter = figure.choice("Letter", letters, {
    value: 1,
    changed: () => hold(pictures[letter.value], false),
  });
  const pen = figure.button("", () => {
    letter.value = -1;
    hold(retina.painting ? ink : ink.map(() => 0), !retina.painting);
  });
  const shift = figure.slider("Move it", { min: -5, max: 5, step: 1, value: 0 });
  hold(pictures[letter.value], false);

  function bars(plane, { scores, winner }) {
    const [most, pitch] = [
      Math.max(...weights.map((own) => Math.hypot(...own))) * 6,
      COLUMNS / scores.length,
    ];
    return scores.map((score, k) => {
      const [left, right] = [0.15, 0.85].map((share) => (k + share) * pitch);
      const top = -8.5 + Math.max(-3.5, Math.min((7.5 * score) / most, 7.5));
      return [
        area(
          plane,
          [
            [left, -8.5],
            [right, -8.5],
            [right, top],
            [left, top],
          ],
          k === winner ? "full" : "strong",
        ),
        label(plane, [(k + 0.5) * pitch, -14], letters[k], k === winner ? "bold" : "quiet"),
      ];
    });
  }

  return () => {
    const picture = range(SIDE * SIDE).map((k) => ink[source(k)]);
    unmoved ??= python("retina.look", ink);
    const seen = shift.value ? python("retina.look", picture) : unmoved;
    const lamp = (fires, k) => shade(unmoved.fired[k] ? "var(--x)" : "var(--ink)", fires);
    retina.draw((plane) => cells(plane, picture, SIDE, (inked) => shade("var(--ink)", inked)));
    units.draw((plane) => [
      cells(plane, seen.fired, COLUMNS, lamp),
      line(
        plane,
        [
          [0, -8.5],
          [COLUMNS, -8.5],
        ],
        "faint",
      ),
      bars(plane, seen),
    ]);
    const total = (fired) => fired.reduce((sum, fires) => sum + fires, 0);
    if (!ink.includes(1))
      return "The retina is blank, and no unit fires. Draw a large letter in the middle.";
    const [answer, meant] = [letters[seen.winner], letters[letter.value]];
    const verdict = meant && (meant === answer ? ", which is right" : ", which is wrong");
    const kept = total(seen.fired.map((fires, k) => fires * unmoved.fired[k]));
    return [
      bold(`It says ${answer}${verdict ?? ""}. `),
      shift.value
        ? [
            `Moved by ${count(Math.abs(shift.value), "cell")}, the picture fires only `,
            asX(`${kept}`),
            ` of the ${total(unmoved.fired)} units that it fired before (gold), and ${total(seen.fired) - kept} others.`,
          ]
        : ["The picture fires ", asX(`${total(seen.fired)}`), ` of the ${wires.length} units.`],
    ];
  };
};
