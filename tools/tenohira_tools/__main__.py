"""`python -m tenohira_tools` is the `tenohira` command."""

import sys

from tenohira_tools.cli import main

sys.exit(main())
