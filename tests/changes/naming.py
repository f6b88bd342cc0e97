"""Work out, from the code around a number, the name that it goes by."""

import ast
import inspect

from perceptron_lib import datasets

DATA_SETS = {
    name: list(inspect.signature(function).parameters)
    for name, function in inspect.getmembers(datasets, inspect.isfunction)
    if function.__module__ == datasets.__name__
}
# What other people's functions take by position. None is for an argument that is data.
POSITIONS = {
    **dict.fromkeys(["RandomState", "default_rng", "seed"], ["seed"]),
    **dict.fromkeys(["rand", "randn", "random", "eye", "comb"], ["size"] * 3),
    **dict.fromkeys(["uniform", "randint"], [None, None, "size"]),
    **dict.fromkeys(["linspace", "geomspace"], ["first", "last", "size"]),
    **dict.fromkeys(["KFold", "StratifiedKFold"], ["n_splits"]),
    "normal": [None, "spread", "size"],
    "choice": [None, "size"],
    "permutation": ["size"],
    **DATA_SETS,
}
SEQUENCE = ast.List | ast.Tuple
ORDERINGS = ast.Lt | ast.LtE | ast.Gt | ast.GtE
ROUNDING_ALLOWANCE = 1e-6


def number(node):
    """The value of a number as people write one, such as 3, -0.5 or 10**5, or None."""
    match node:
        case ast.Constant(value) if type(value) in (int, float):
            return value
        case ast.UnaryOp(ast.USub(), ast.Constant()) if number(node.operand):
            return -number(node.operand)
        case ast.BinOp(ast.Constant(10), ast.Pow(), ast.Constant(int(power))):
            return 10**power
    return None


def numbers_in(node):
    if number(node) is not None:
        yield node
    else:
        for child in ast.iter_child_nodes(node):
            yield from numbers_in(child)


def called(call):
    return getattr(call.func, "attr", None) or getattr(call.func, "id", None)


def unpacked(target, value):
    """Pair each name with its value, in `a = 1` and in `a, b = 1, 2` alike."""
    if isinstance(target, ast.Name):
        yield target.id, value
    elif isinstance(target, SEQUENCE) and isinstance(value, SEQUENCE):
        for pair in zip(target.elts, value.elts, strict=False):
            yield from unpacked(*pair)


def assignments(tree):
    for node in ast.walk(tree):
        if isinstance(node, ast.Assign):
            yield from unpacked(node.targets[0], node.value)
        elif isinstance(node, ast.AnnAssign | ast.NamedExpr) and node.value:
            yield from unpacked(node.target, node.value)


def own_functions(trees):
    """The parameters of each function that a page defines."""
    return {
        node.name: [parameter.arg for parameter in node.args.args]
        for tree in trees
        for node in ast.walk(tree)
        if isinstance(node, ast.FunctionDef)
    }


def arguments(call, functions):
    yield from ((keyword.arg, keyword.value) for keyword in call.keywords)
    if called(call) in ("range", "arange"):
        # Where a count starts, at 0 or at 1, is seldom a choice. Where it stops is.
        yield from (("size", stop) for stop in call.args[:2][-1:])
        return
    names = (POSITIONS | functions).get(called(call), [])
    for name, value in zip(names, call.args, strict=False):
        is_shape = name == "size" and isinstance(value, ast.Tuple)
        yield from ((name, part) for part in (value.elts if is_shape else [value]))


def named_values(tree, functions):
    """Yield (name, node) for each place in a cell where a setting may stand."""
    # `count = 0` is where a tally starts, if `count += 1` follows.
    tallies = {
        getattr(node.target, "id", None)
        for node in ast.walk(tree)
        if isinstance(node, ast.AugAssign)
    }
    yield from (pair for pair in assignments(tree) if pair[0] not in tallies)
    for node in ast.walk(tree):
        match node:
            case ast.Call():
                yield from arguments(node, functions)
            case ast.arguments():
                names = [parameter.arg for parameter in node.args + node.kwonlyargs]
                defaults = node.defaults + node.kw_defaults
                yield from zip(names[::-1], defaults[::-1], strict=False)
            case ast.Dict():
                for key, value in zip(node.keys, node.values, strict=True):
                    if isinstance(getattr(key, "value", None), str):
                        yield key.value, value
            case ast.Slice():
                yield from (("slice", end) for end in (node.lower, node.upper))
            # Tests against 0, 1 and 2 are logic: a sign, a label, "at least two".
            case ast.Compare(_, [test], [bar]) if isinstance(test, ORDERINGS):
                if number(bar) not in (0, 1, 2):
                    yield "threshold", bar
            case ast.Constant(float(value)) if 0 < value < ROUNDING_ALLOWANCE:
                yield "tolerance", node


def leaves_seed_unsaid(node):
    """Whether this draws a data set with its default seed, as `two_clouds()` does."""
    if not isinstance(node, ast.Call):
        return False
    unfilled = DATA_SETS.get(called(node), [])[len(node.args) :]
    return "seed" in set(unfilled) - {keyword.arg for keyword in node.keywords}


def looped_lists(trees):
    """Yield (the loop's target, the list) for each list that a loop runs over.

    The list may be in the loop's own line, or be given a name in any earlier cell.
    """
    known = {}
    for tree in trees:
        known |= dict(assignments(tree))
        for loop in ast.walk(tree):
            if isinstance(loop, ast.For | ast.comprehension):
                target, values = loop.target, loop.iter
                if isinstance(values, ast.Call) and called(values) == "enumerate":
                    target, values = getattr(target, "elts", [None])[-1], values.args[0]
                values = known.get(getattr(values, "id", None), values)
                if isinstance(values, ast.Call) and called(values) == "array":
                    values = values.args[0]
                if isinstance(values, SEQUENCE):
                    yield target, values
