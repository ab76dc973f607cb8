"""The storybook: a game's public chronicle, bound as a book to keep."""
