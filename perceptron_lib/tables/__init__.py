"""Read your own CSV file into rows and labels."""

from perceptron_lib.tables._load import Table, load_csv

__all__ = ["Table", "load_csv"]
