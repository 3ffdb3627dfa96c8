"""Prints the port that a settings file names, or says what is wrong with the file."""

import sys
from pathlib import Path

from dicetable.errors import CommandError
from dicetable.settings import load_settings

try:
    print(load_settings(Path(sys.argv[1])).web.port)
except CommandError as error:
    sys.exit(str(error))
