import sys

from chatfleet.cli import main

sys.exit(main())
