"""Make the notebook beside each page, and have nbval check it."""
