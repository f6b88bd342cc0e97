// Chapter 1: the machine is shown cards, and its weights become a picture of the lesson.
import { asW, asX, bold, cells, colour, count, range, shade } from "../kit/shapes.js";

const [WIDE, TALL, TRIALS] = [10, 6, 50];
// A mark covers four squares. Its place is the corner that they share.
const LESSONS = [
  { answers: ["left", "right"], side: ([across]) => across - WIDE / 2 },
  { answers: ["bottom", "top"], side: ([, up]) => up - TALL / 2 },
  { answers: ["ends", "middle"], side: ([across]) => 2.5 - Math.abs(across - WIDE / 2) },
];

export default (figure, python) => {
  let state, card, trials, mistakes, news;
  const shape = {
    view: [
      [0, WIDE],
      [0, TALL],
    ],
    width: 340,
  };
  const held = figure.picture({
    ...shape,
    title: ["The card, ", asX("x")],
    alt: "A card with one mark",
  });
  const learned = figure.picture({
    ...shape,
    title: ["The weights, ", asW("w")],
    alt: "One weight for each square of the card, coloured by the answer that it argues for",
  });

  function forget() {
    figure.stop();
    card = range(WIDE * TALL).fill(0);
    [state, trials, mistakes, news] = [[[...card, 0]], 0, 0, "Every weight is 0."];
  }

  function show([across, up]) {
    const { answers, side } = LESSONS[lesson.value];
    const covers = (k) =>
      Math.abs((k % WIDE) + 0.5 - across) < 1 &&
      Math.abs(TALL - Math.floor(k / WIDE) - 0.5 - up) < 1;
    card = range(WIDE * TALL).map((k) => Number(covers(k)));
    if (!side([across, up])) {
      news = `That mark is neither ${answers.join(" nor ")}, so it is no use as a lesson.`;
      return;
    }
    const point = [...card, Number(side([across, up]) > 0)];
    const [[score]] = python("rule.scores", [point], state);
    const [update] = python("rule.train", [point], state, 1, false).updates;
    const guess = score
      ? `It says “${answers[Number(score > 0)]}”`
      : "The score is 0, so it has no idea";
    news = update
      ? [bold(`${guess}.`), ` The answer is “${answers[point.at(-1)]}”, and four weights change.`]
      : [bold(`${guess}.`), " That is correct, so nothing changes."];
    [state, trials, mistakes] = [update?.state ?? state, trials + 1, mistakes + Boolean(update)];
  }

  function* deal() {
    for (const last = trials + TRIALS; trials < last; ) {
      const place = [WIDE, TALL].map((size) => 1 + Math.floor(Math.random() * (size - 1)));
      if (!LESSONS[lesson.value].side(place)) continue;
      show(place);
      yield 110;
    }
  }

  const within = [
    [1, WIDE - 1],
    [1, TALL - 1],
  ];
  held.onTap("Where to mark the card", [2, 3], { step: 1, within }, (place) => {
    figure.stop();
    show(place);
  });
  const faces = LESSONS.map(({ answers }) => answers.join(" or "));
  const lesson = figure.choice("Teach it", faces, { changed: forget });
  figure.button(`Show ${TRIALS} cards`, () => figure.animate(deal()));
  figure.button("Forget", forget);
  forget();

  return () => {
    const [weights, { answers }] = [state[0].slice(0, -1), LESSONS[lesson.value]];
    const tint = (weight) =>
      shade(colour(Number(weight > 0)), Math.min(1, 0.55 * Math.abs(weight)));
    held.draw((plane) => cells(plane, card, WIDE, (inked) => shade("var(--x)", inked)));
    learned.draw((plane) => cells(plane, weights, WIDE, tint));
    const sofar = ` So far: ${count(trials, "card")}, ${count(trials - mistakes, "correct answer")}.`;
    return [
      news,
      sofar,
      ` Blue weights argue for “${answers[0]}”, and orange for “${answers[1]}”.`,
    ];
  };
};
