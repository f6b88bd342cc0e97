// Chapter 1: the machine is shown cards, and its weights become a picture of the lesson.
import { box, range } from "../kit/maths.js";
import { count, say } from "../kit/words.js";

const [WIDE, TALL, TRIALS] = [10, 6, 50];
const CENTRES = range(WIDE * TALL).map((k) => [
  (k % WIDE) + 0.5,
  TALL - Math.floor(k / WIDE) - 0.5,
]);
// A mark covers four squares. Its place is the corner that they share.
const MARKS = range(WIDE - 1).flatMap((j) => range(TALL - 1).map((i) => [j + 1, i + 1]));
const cardOf = ([across, up]) =>
  CENTRES.map(([x1, x2]) => Number(Math.hypot(x1 - across, x2 - up) < 1));
// A lesson cuts the card along one axis into zones, whose answers take turns.
const LESSONS = [
  { answers: ["left", "right"], axis: 0, cuts: [5] },
  { answers: ["bottom", "top"], axis: 1, cuts: [3] },
  { answers: ["ends", "middle"], axis: 0, cuts: [2.5, 7.5] },
];

/** Return 0 or 1, or nothing for a mark that lies on a cut. */
function labelOf(place, { axis, cuts }) {
  if (!cuts.includes(place[axis])) return cuts.filter((cut) => cut < place[axis]).length % 2;
}

function zones(pen, { answers, axis, cuts }) {
  const at = (along, across) => (axis ? [across, along] : [along, across]);
  const edges = [0, ...cuts, [WIDE, TALL][axis]];
  return [
    cuts.map((cut) => pen.line("thin dashed", at(cut, 0), at(cut, WIDE))),
    range(cuts.length + 1).map((k) =>
      pen.text("quiet", at((edges[k] + edges[k + 1]) / 2, axis ? 8.8 : 0.5), answers[k % 2]),
    ),
  ];
}

export default (figure, python) => {
  let state, card, trials, news;
  const shape = { view: box(0, WIDE, 0, TALL), width: 340 };
  const held = figure.picture({ ...shape, title: "The card, <x>x</x>", alt: "A card with a mark" });
  const alt = "One weight for each square of the card, coloured by the answer that it argues for";
  const learned = figure.picture({ ...shape, title: "The weights, <w>w</w>", alt });

  function forget() {
    figure.stop();
    card = CENTRES.map(() => 0);
    const [no, yes] = LESSONS[lesson.value].answers;
    news = `Every weight starts at 0. A negative score (blue) will mean “${no}”, and a positive one
      (orange) “${yes}”.`;
    [state, trials] = [[[...card, 0]], 0];
  }

  const fair = () => MARKS.filter((place) => labelOf(place, LESSONS[lesson.value]) !== undefined);

  function show(place) {
    const [{ answers }, label] = [LESSONS[lesson.value], labelOf(place, LESSONS[lesson.value])];
    card = cardOf(place);
    news = `That mark is neither ${answers.join(" nor ")}, so it is no use as a lesson.`;
    if (label === undefined) return;
    const [[score]] = python("rule.scores", [[...card, label]], state);
    const [update] = python("rule.train", [[...card, label]], state, 1, false).updates;
    const guess = score ? `it said “${answers[Number(score > 0)]}”` : "it had no idea";
    const outcome = update
      ? `The answer was “${answers[label]}”, so the four ringed weights ${label ? "rose" : "fell"} by 1.`
      : "That was correct, so nothing changed.";
    news = say`<b>The score was ${score}, so ${guess}.</b> ${outcome}`;
    [state, trials] = [update?.state ?? state, trials + 1];
  }

  function* deal() {
    for (const marks of range(TRIALS).map(fair)) {
      show(marks[Math.floor(Math.random() * marks.length)]);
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
  forget();

  return () => {
    const weights = state[0].slice(0, -1);
    const inks = card.map((inked) => inked && "x");
    const tints = weights.map((weight) => weight && `class-${Number(weight > 0)} pale`);
    const inked = CENTRES.filter((_, k) => card[k]);
    held.draw((pen) => [
      pen.cells(inks, WIDE),
      zones(pen, LESSONS[lesson.value]),
      !inked.length && pen.text("strong", [2, 4], "tap here"),
    ]);
    learned.draw((pen) => [
      pen.cells(tints, WIDE),
      weights.map((weight, k) => weight && pen.text("plain", CENTRES[k], say`${weight}`)),
      inked.map((centre) => pen.circle("x firm", centre, 0.44 * pen.unit)),
    ]);
    if (!trials) return news;
    const all = fair().map((place) => [...cardOf(place), labelOf(place, LESSONS[lesson.value])]);
    const known = all.length - python("rule.wrong", all, state).length;
    return `${news} After ${count(trials, "card")}, it would get ${known} of the ${all.length}
      possible cards right.`;
  };
};
