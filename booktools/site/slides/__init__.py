"""Turn the decks in book/slides into reveal.js pages."""
