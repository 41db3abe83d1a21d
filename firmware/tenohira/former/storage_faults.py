"""These are methods of Storage now."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from tenohira.shell.storage import Storage


def explain(storage: "Storage", error: OSError) -> None:
    storage.explain(error)


def leave_alone(storage: "Storage", name: str) -> None:
    storage.leave_alone(name)


def set_aside(storage: "Storage", name: str) -> None:
    storage.set_aside(name)
