// Chapter 1: the machine is shown cards, and its weights become a picture of the lesson.
import { box, range } from "../kit/maths.js";
import { count, say } from "../kit/words.js";

const [WIDE, TALL, TRIALS] = [10, 6, 50];
const CENTRES = range(WIDE * TALL).map((k) => [
  (k % WIDE) + 0.5,
  TALL - Math.floor(k / WIDE) - 0.5,
]);
// A mark covers four squares. Its place is the corner that they share.
const LESSONS = [
  { answers: ["left", "right"], side: ([across]) => across - WIDE / 2 },
  { answers: ["bottom", "top"], side: ([, up]) => up - TALL / 2 },
  { answers: ["ends", "middle"], side: ([across]) => 2.5 - Math.abs(across - WIDE / 2) },
];

export default (figure, python) => {
  let state, card, trials, right, news;
  const shape = { view: box(0, WIDE, 0, TALL), width: 340 };
  const held = figure.picture({ ...shape, title: "The card, <x>x</x>", alt: "A card with a mark" });
  const alt = "One weight for each square of the card, coloured by the answer that it argues for";
  const learned = figure.picture({ ...shape, title: "The weights, <w>w</w>", alt });

  function forget() {
    figure.stop();
    card = CENTRES.map(() => 0);
    [state, trials, right, news] = [[[...card, 0]], 0, 0, "Every weight is 0."];
  }

  function show(place) {
    const { answers, side } = LESSONS[lesson.value];
    card = CENTRES.map(([x1, x2]) => Number(Math.hypot(x1 - place[0], x2 - place[1]) < 1));
    news = `That mark is neither ${answers.join(" nor ")}, so it is no use as a lesson.`;
    if (!side(place)) return;
    const label = Number(side(place) > 0);
    const [[score]] = python("rule.scores", [[...card, label]], state);
    const [update] = python("rule.train", [[...card, label]], state, 1, false).updates;
    const guess = score ? `it says “${answers[Number(score > 0)]}”` : "it has no idea";
    const outcome = update
      ? `The answer is “${answers[label]}”, so those four weights ${label ? "rise" : "fall"} by 1.`
      : "That is correct, so nothing changes.";
    news = say`<b>The score is ${score}, so ${guess}.</b> ${outcome}`;
    [state, trials, right] = [update?.state ?? state, trials + 1, right + !update];
  }

  function* deal() {
    for (const last = trials + TRIALS; trials < last; ) {
      const place = [WIDE, TALL].map((size) => 1 + Math.floor(Math.random() * (size - 1)));
      if (!LESSONS[lesson.value].side(place)) continue;
      show(place);
      yield 120;
    }
  }

  held.onTap("Where to mark the card", [2, 3], { step: 1, inset: 1 }, (place) => {
    figure.stop();
    show(place);
  });
  const faces = LESSONS.map(({ answers }) => answers.join(" or "));
  const lesson = figure.choice("Teach it", faces, { changed: forget });
  figure.button(`Show ${TRIALS} cards`, () => figure.animate(deal()));
  figure.button("Forget", forget);
  forget();

  return () => {
    const weights = state[0].slice(0, -1);
    const inks = card.map((inked) => inked && "x");
    const tints = weights.map((weight) => weight && `class-${Number(weight > 0)} pale`);
    const inked = CENTRES.filter((_, k) => card[k]);
    held.draw((pen) => [
      pen.cells(inks, WIDE),
      !inked.length && pen.text("quiet", [2, 4], "tap here"),
    ]);
    learned.draw((pen) => [
      pen.cells(tints, WIDE),
      weights.map((weight, k) => weight && pen.text("plain", CENTRES[k], say`${weight}`)),
      inked.map((centre) => pen.circle("x firm", centre, 0.44 * pen.unit)),
    ]);
    return `${news} So far it has seen ${count(trials, "card")}, and got ${right} correct.`;
  };
};
