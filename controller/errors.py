"""What can go wrong with the books as a whole."""

from typing import Any

from controller.texts import message


class BooksError(Exception):
    """The books cannot be opened, saved or restored. The text names the cause and the remedy."""

    def __init__(self, code: str, /, **values: Any) -> None:
        self.message = message(code, **values)
        super().__init__(self.message["text"])


class DamageError(BooksError):
    """A journal does not hold what was written to it."""

    def __init__(self, file: object, cause: object) -> None:
        super().__init__("books_damaged", file=str(file), cause=str(cause))


class DiskError(BooksError):
    """The disk is full, read-only or failing. What is on it may be sound."""

    def __init__(self, folder: object, cause: object) -> None:
        self.cause = str(cause)
        super().__init__("books_unusable", folder=str(folder), cause=self.cause)
