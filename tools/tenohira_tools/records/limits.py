"""How large a record may be. Each limit is far above any real record."""

MAX_FILE_BYTES = 4 * 1024 * 1024
MAX_LINES = 200_000
MAX_PLIES = 10_000  # from the start to the end of any one line
MAX_MOVES = 60_000  # in all the lines and games of a file
MAX_VARIATIONS = 5_000
MAX_NESTING = 100  # variations within variations
MAX_HEADERS = 200
MAX_SECONDS = 10_000_000  # for one move; correspondence games take days
MAX_GAMES = 1_000  # in one CSA or USI file
