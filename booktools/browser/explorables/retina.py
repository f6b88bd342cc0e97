"""Chapter 10's machine, looking at one picture."""

from perceptron_lib import rules

machine: dict = {}


def build(wires: list, weights: list, biases: list) -> None:
    """Keep the machine, which is too large to hand over with every picture.

    `wires` has, for each association unit, its excitatory and its inhibitory cells.
    """
    machine.update(wires=wires, weights=weights, biases=biases)


def look(picture: list) -> dict:
    """Return which association units fire, each letter's score, and the winner."""
    fired = []
    for excitatory, inhibitory in machine["wires"]:
        total = 0
        for cell in excitatory:
            total += picture[cell]
        for cell in inhibitory:
            total -= picture[cell]
        fired.append(int(total > 0))
    responses = zip(machine["weights"], machine["biases"])
    scores = [rules.score(fired, weights, bias) for weights, bias in responses]
    return {"fired": fired, "scores": scores, "winner": scores.index(max(scores))}
