// Round numbers for display, so that a sum still comes out right on a calculator.

const FEWEST = 2;
const SHORT = 5;
const MOST = 14;
// How much a result's faults weigh against one more digit in the terms of one sum.
const COST = { lostDigit: 8, falseTie: 100, approximate: 1000 };

const power = (value) => Math.floor(Math.log10(Math.abs(value) || 1));
const isExtreme = (value) => power(value) < -6 || power(value) >= 9;

/** Round halves away from zero, as people do, although 1.005 is stored as 1.00499…. */
const round = (value, digits) => Number((value * (1 + 2 ** -51)).toPrecision(digits));

/** How many significant digits it takes to show so many decimals. */
function digitsFor(value, decimals) {
  return isExtreme(value) ? FEWEST : Math.min(MOST, Math.max(FEWEST, power(value) + 1 + decimals));
}

function spell(value, digits) {
  const rounded = round(value, digits);
  // Written out, 1234 to two digits would be 1200, whose zeros look exact.
  const hasFalseZeros = digits <= power(value);
  const text = isExtreme(rounded) || hasFalseZeros ? rounded.toExponential() : String(rounded);
  return text.replaceAll("-", "−");
}

/** Round for display, but never so far that a number that is not zero looks like it. */
export function numeral(value, decimals = 2) {
  return spell(value, digitsFor(value, decimals));
}

/** Add up products as a calculator does, without the noise of binary fractions. */
function calculate(products) {
  const values = products.map((factors) => factors.reduce((a, b) => a * b));
  const total = values.reduce((a, b) => a + b);
  const cancelled = power(Math.max(...values.map(Math.abs))) - power(total);
  return cancelled < MOST ? round(total, MOST - Math.max(0, cancelled)) : 0;
}

/** Show a result so that the rounded terms bear it out, or else say that they do not. */
function resultOf({ products, result, isReused }, termDigits, resultDigits) {
  const worked = calculate(products.map((factors) => factors.map((v) => round(v, termDigits(v)))));
  const fewest = resultDigits(result);
  for (let digits = isReused ? termDigits(result) : fewest; digits >= fewest; digits--) {
    const checks = round(worked, digits) === round(result, digits);
    if (checks || digits === fewest) return { digits, checks };
  }
}

/**
 * Choose how to show some sums, each `{products, result}`, where a product lists its factors.
 * A result that `isReused` as a term is shown as one, if it can be. The terms get the fewest
 * digits from which the results follow, and the results lose a decimal where that saves many.
 *
 * Return `term(value)` and `result(sum)`, which give text, and `checksOut(sum)`. A result is
 * always the true one, rounded, and never the sum of the rounded terms.
 */
export function rounding(sums, decimals) {
  const terms = sums.flatMap((sum) => sum.products).flat();
  const areShort = terms.every((value) => round(value, SHORT) === round(value, MOST));
  const compared = sums.filter((sum) => !sum.isReused).map((sum) => sum.result);
  let best = { cost: Number.POSITIVE_INFINITY };
  for (let digits = areShort ? SHORT : FEWEST; digits <= MOST; digits++) {
    const termDigits = (value) => Math.max(digits, digitsFor(value, decimals));
    for (let lost = 0; lost <= MOST; lost++) {
      const length = digits * sums.length + lost ** 3 * COST.lostDigit;
      if (length >= best.cost) break;
      // All results lose the same decimals, so that scores can still be compared.
      const resultDigits = (value) => Math.max(FEWEST, digitsFor(value, decimals) - lost);
      const results = new Map(sums.map((sum) => [sum, resultOf(sum, termDigits, resultDigits)]));
      const failures = [...results.values()].filter(({ checks }) => !checks);
      const shown = compared.map((value) => round(value, resultDigits(value)));
      const falseTies = new Set(compared).size - new Set(shown).size;
      const cost = length + failures.length * COST.approximate + falseTies * COST.falseTie;
      if (cost < best.cost) best = { cost, termDigits, results };
    }
  }
  return {
    term: (value) => spell(value, best.termDigits(value)),
    result: (sum) => spell(sum.result, best.results.get(sum).digits),
    checksOut: (sum) => best.results.get(sum).checks,
  };
}
