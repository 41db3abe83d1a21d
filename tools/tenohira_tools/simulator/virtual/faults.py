"""What the virtual hardware raises. Neither is an Exception, so no firmware can swallow one."""


class HardwareFault(BaseException):
    """The firmware did something that a real chip would not forgive."""


class PowerLost(BaseException):
    """The board has switched itself off, and the processor has stopped where it was."""
