"""Compiles the firmware as one program, to take as little of a board's heap as it must."""

from collections.abc import Collection, Iterable, Mapping

from tenohira.heap import ROOMY_HEAP, TINY_HEAP
from tenohira_tools.boards import BoardSpec
from tenohira_tools.build.compiler import compile_module
from tenohira_tools.build.constants import fold_constants, fold_kernel_constants
from tenohira_tools.build.functions import call_through_the_index, callers_in_sight
from tenohira_tools.build.imports import BY_NAME, link_imports
from tenohira_tools.build.methods import last_constructors, without_need_of_stubs
from tenohira_tools.build.mpy_file import (
    drop_class_labels,
    has_native_code,
    keep_first_lines,
    read_contents,
    rename,
    with_a_constant,
)
from tenohira_tools.build.names import kept_names, short_names
from tenohira_tools.build.packs import INIT, KERNEL, PACKAGE, key_of, pack_modules
from tenohira_tools.build.pages import listed_in, paged_in, take_pages, without_marks
from tenohira_tools.build.small_flash import packed_code
from tenohira_tools.build.source import Source
from tenohira_tools.build.strings import pad_short_strings, unpad_strings
from tenohira_tools.build.texts import take_texts
from tenohira_tools.kernel.modules import kernel_mpy, kernel_program, shared_constants

FALLBACK_SUFFIX = "_bytecode.mpy"

# The loader's built-ins, and every page's function. Hundreds of pages and modules name them.
_LOADERS_NAMES = {
    name: f"_{number}"
    for number, name in enumerate(
        ("load_module", "wordings_at", "paged_function", "paged_method", "paged_init", "paged")
    )
}
_STUB_LATE = 1 << 29  # added to a method's place in the index


def compiled_path(path: str) -> str:
    return path.removesuffix(".py") + ".mpy"


def fallback_path(path: str) -> str:
    return path.removesuffix(".mpy") + FALLBACK_SUFFIX


class Linker:
    """`sources` go by module name. `scripts` run on the board as they are."""

    def __init__(
        self,
        board: BoardSpec,
        march: str,
        sources: Mapping[str, Source],
        scripts: Iterable[Source],
    ) -> None:
        self._board = board
        self._march = march
        self._line_numbers = board.heap_bytes >= TINY_HEAP
        self._left_in_flash = rename(compile_module(BY_NAME, PACKAGE, march), _LOADERS_NAMES)
        self._places: dict[bytes, int] = {}
        self.names_in_pages: dict[str, set[bytes]] = {}
        self.page_places: dict[str, int] = {}
        """By `module:function`."""
        self._indexed_pages: dict[int, int] = {}
        self._needs: dict[str, list[str]] = {}
        self._linked = {name for name in sources if name.startswith(f"{PACKAGE}.")}
        self._linked.add(KERNEL.removesuffix(".mpy").replace("/", "."))

        fold_constants(sources)
        for source in sources.values():
            fold_kernel_constants(source, shared_constants())
        kernel = kernel_mpy(board.kernel, march, folded=True)
        kernel_names = [name.decode() for name in read_contents(kernel).names]
        scripts = list(scripts)
        entries = kernel_program(march).entries
        self._spellings = short_names(sources.values(), scripts, kernel_names, entries)
        self._spellings |= _LOADERS_NAMES
        if board.heap_bytes < ROOMY_HEAP:
            self._plan_stubs(sources.values(), kept_names(sources.values(), scripts))

        self.modules = {KERNEL: rename(kernel, self._spellings)}
        """Every .mpy by its path in the source tree."""
        for source in sources.values():
            self._add(source)
        if board.port == "esp32":
            respelt = {name: self._spellings.get(name, name) for name in entries}
            twin = kernel_mpy("bytecode", march, folded=True)
            self.modules[fallback_path(KERNEL)] = rename(twin, respelt)

    def files(self, data: Mapping[str, bytes] | None = None) -> dict[str, bytes]:
        """The modules and pages as they are stored, with `data` in their pack."""
        code = {path: packed_code(self._board, path, mpy) for path, mpy in self.modules.items()}
        needs = {path: self._nearest_needs(path) for path in self.modules}
        files, unpacker = pack_modules(code, needs, self._left_in_flash, self._indexed_pages, data)
        init = compile_module(
            unpacker.text(), PACKAGE, self._march, line_numbers=self._line_numbers
        )
        return files | {INIT: self._trim(rename(init, _LOADERS_NAMES))}

    def link_script(self, script: Source) -> bytes:
        """An import by name would keep a copy of the module's globals, and of its packages'."""
        link_imports(script, self._linked)
        return script.text()

    def load_order(self, path: str) -> list[str]:
        """All that a module imports, each after its own imports."""
        order: list[str] = []
        for name in self._needs.get(path, ()):
            order += [*self.load_order(compiled_path(name.replace(".", "/"))), name]
        return list(dict.fromkeys(order))

    def _nearest_needs(self, path: str) -> list[str]:
        """A module's imports, less those that come with another of them."""
        needs = dict.fromkeys(self._needs.get(path, ()))
        further = (self.load_order(compiled_path(name.replace(".", "/"))) for name in needs)
        implied = set().union(*further)
        return [name for name in needs if name not in implied]

    def _plan_stubs(self, sources: Collection[Source], kept: Collection[str]) -> None:
        callers = callers_in_sight(sources, kept)
        self._stubless = without_need_of_stubs(sources) | last_constructors(sources) | {*callers}
        self._stubbed_late: set[str] = set()
        if self._board.heap_bytes < TINY_HEAP:  # a Pico would take too long over a menu's entries
            self._stubbed_late = without_need_of_stubs(sources, held=True) - self._stubless
        for source in sources:
            for function, owner in paged_in(source.tree.body, listed_in(source.module)):
                if not owner and (name := f"{source.module}:{function.name}") in callers:
                    call_through_the_index(name, callers)

    def _add(self, source: Source) -> None:
        path = compiled_path(source.path)
        self._add_module(path, source, source.text())
        # The ESP32's executable RAM is small, so each native module gets a twin in bytecode.
        if self._board.port == "esp32" and has_native_code(self.modules[path]):
            self._add_module(fallback_path(path), source, source.text(as_bytecode=True))

    def _add_module(self, path: str, source: Source, text: bytes) -> None:
        def store(page: bytes) -> int:
            mpy = self._compile(Source(source.path, page), line_numbers=True)[0]
            self.names_in_pages.setdefault(source.module, set()).update(read_contents(mpy).names)
            return self._leave_in_flash(packed_code(self._board, path, mpy))

        def enter(owner: str, function: str, offset: int) -> int:
            name = f"{source.module}:{owner}{'.' * bool(owner)}{function}"
            self.page_places[name] = offset
            if name not in self._stubless and name not in self._stubbed_late:
                return 0
            key = key_of(f"{source.module}:{owner or function}")
            member = key_of(self._spellings.get(function, function)) if owner else 0
            self._indexed_pages[key ^ member] = offset | _STUB_LATE * (name in self._stubbed_late)
            return key

        if self._board.heap_bytes < ROOMY_HEAP:
            text = take_pages(text, source.path, store, listed_in(source.module), enter)
            linked = Source(source.path, text)
            take_texts(linked, self._leave_in_flash)
        else:
            linked = Source(source.path, without_marks(text))
        mpy, self._needs[path] = self._compile(linked, self._line_numbers)
        self.modules[path] = self._trim(mpy)

    def _leave_in_flash(self, data: bytes) -> int:
        """Return its place in the pack."""
        if data not in self._places:
            self._places[data] = len(self._left_in_flash)
            self._left_in_flash += data
        return self._places[data]

    def _trim(self, mpy: bytes) -> bytes:
        if self._board.heap_bytes >= ROOMY_HEAP:
            return mpy
        return drop_class_labels(keep_first_lines(mpy))

    def _compile(self, source: Source, line_numbers: bool) -> tuple[bytes, list[str]]:
        """The .mpy, and the modules that it imports."""
        needs = link_imports(source, self._linked)
        pad_short_strings(source)
        # Tracebacks give only the last part of a module's name, since that too is kept for good.
        name = source.module.rpartition(".")[2]
        mpy = compile_module(source.text(), name, self._march, line_numbers=line_numbers)
        return with_a_constant(rename(unpad_strings(mpy), self._spellings)), needs
