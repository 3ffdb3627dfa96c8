"""Prints the port that a settings file names, then `local` or `network`: who may open the pages.

If the file cannot be used, says why and exits with 1.
"""

import sys
from pathlib import Path

from dicetable.errors import CommandError
from dicetable.settings import load_settings

try:
    settings = load_settings(Path(sys.argv[1]))
except CommandError as error:
    sys.exit(str(error))
host = settings.web.host.lower() or "auto"
local = settings.mode != "croupier" if host == "auto" else host in ("127.0.0.1", "::1", "localhost")
print(settings.web.port, "local" if local else "network")
