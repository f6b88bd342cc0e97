"""The playground. Its Python runs under MicroPython, so it has no NumPy."""
