"""What the commands that work on the books share."""

from collections.abc import Iterator
from contextlib import contextmanager

from dicetable.errors import CommandError


@contextmanager
def of_the_books() -> Iterator[None]:
    """Tell the user of trouble with the books, with no traceback."""
    from controller.errors import BooksError

    try:
        yield
    except BooksError as error:
        raise CommandError(str(error)) from error
