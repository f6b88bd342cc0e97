"""Labs, marking and exams."""
