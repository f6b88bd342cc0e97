"""What the live figures work out. These modules run under MicroPython, in the page."""
