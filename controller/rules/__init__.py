"""The games, pure: a book and a command go in, a new book and events come out."""
