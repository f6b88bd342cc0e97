"""Make notebooks from the pages: the reader's edition, and the outputs for nbval."""
