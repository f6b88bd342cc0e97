"""The few numbers whose sensible values the code around them does not give away.

Each key is a piece of a line of a chapter, and speaks for the numbers inside it.
"""

# These look like sizes, but only one value fits the data.
FIXED = {
    ".rand(2)": "one weight for each column of X",
}


def covers(piece, line, column):
    start = line.find(piece)
    return start >= 0 and start <= column < start + len(piece)


def is_fixed(line, column):
    return any(covers(piece, line, column) for piece in FIXED)
