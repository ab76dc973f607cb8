"""The storybook: a game's public chronicle, laid out as a book to keep."""
