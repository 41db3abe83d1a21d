"""The error that the command line reports as one line."""


class ToolError(Exception):
    """A failure that the user can mend. The message says what is wrong and what to do."""
