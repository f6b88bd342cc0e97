"""A learner may change any setting in a visible cell, and the notebook still works.

To see the settings of some pages, and the numbers that do not count as settings:

    python -m tests.changes.listing book/02-and-gate.md
"""
