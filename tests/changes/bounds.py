"""The few numbers whose sensible values the code around them does not give away.

Each key is a piece of a line of a chapter, and speaks for the numbers inside it.
"""

# These look like sizes, but only one value fits the data.
FIXED = {
    ".rand(2)": "one weight for each column of X",
    "randn(n_hidden, 2)": "one weight for each column of X",
    "(len(letters), 2)": "one move across and one down",
}

# Doubling these would not be sensible.
MOST = {
    "for d in (1, 2, 3, 4)": 4,  # Five inputs have 4,294,967,296 functions to try.
    "n_train = 1200": 1700,  # There are 1,797 images, and some must be left to test.
}


def covers(piece, line, column):
    start = line.find(piece)
    return start >= 0 and start <= column < start + len(piece)


def is_fixed(line, column):
    return any(covers(piece, line, column) for piece in FIXED)


def most(line, column):
    return next((n for piece, n in MOST.items() if covers(piece, line, column)), None)
