"""The simulator: the unmodified firmware on a board made of software."""

from tenohira_tools.simulator.bench import Bench
from tenohira_tools.simulator.simulator import Simulator
from tenohira_tools.simulator.virtual.faults import HardwareFault
from tenohira_tools.simulator.virtual.script import ScriptError

__all__ = ["Bench", "HardwareFault", "ScriptError", "Simulator"]
