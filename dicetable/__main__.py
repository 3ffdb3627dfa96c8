import sys

from dicetable.cli import main

sys.exit(main())
