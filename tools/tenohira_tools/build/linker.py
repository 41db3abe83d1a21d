"""Compiles the firmware as one program, to take as little of a board's heap as it must."""

from collections.abc import Iterable, Mapping

from tenohira.heap import ROOMY_HEAP, TINY_HEAP
from tenohira_tools.boards import BoardSpec
from tenohira_tools.build.compiler import compile_module
from tenohira_tools.build.constants import fold_constants, fold_kernel_constants
from tenohira_tools.build.imports import BY_NAME, link_imports
from tenohira_tools.build.methods import without_need_of_stubs
from tenohira_tools.build.mpy_file import has_native_code, keep_first_lines, read_contents, rename
from tenohira_tools.build.names import short_names
from tenohira_tools.build.packs import INIT, KERNEL, PACKAGE, key_of, pack_modules
from tenohira_tools.build.pages import listed_in, take_pages, without_marks
from tenohira_tools.build.small_flash import packed_code
from tenohira_tools.build.source import Source
from tenohira_tools.build.strings import pad_short_strings, unpad_strings
from tenohira_tools.build.texts import take_texts
from tenohira_tools.kernel.modules import kernel_mpy, shared_constants

FALLBACK_SUFFIX = "_bytecode.mpy"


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
        self._left_in_flash = compile_module(BY_NAME, PACKAGE, march)
        self.names_in_pages = set(read_contents(self._left_in_flash).names)
        self.page_places: dict[str, int] = {}
        """By `module:function`."""
        self._stubless = without_need_of_stubs(sources.values())
        self._method_places: dict[int, int] = {}
        self._needs: dict[str, list[str]] = {}
        self._linked = {name for name in sources if name.startswith(f"{PACKAGE}.")}
        self._linked.add(KERNEL.removesuffix(".mpy").replace("/", "."))

        fold_constants(sources)
        for source in sources.values():
            fold_kernel_constants(source, shared_constants())
        kernel = kernel_mpy(board.kernel, march, folded=True)
        kernel_names = [name.decode() for name in read_contents(kernel).names]
        self._spellings = short_names(sources.values(), scripts, kernel_names)

        self.modules = {KERNEL: rename(kernel, self._spellings)}
        """Every .mpy by its path in the source tree."""
        for source in sources.values():
            self._add(source)
        if board.port == "esp32":
            self.modules[fallback_path(KERNEL)] = kernel_mpy("bytecode", march, folded=True)

    def files(self, data: Mapping[str, bytes] | None = None) -> dict[str, bytes]:
        """The modules and pages as they are stored, with `data` in their pack."""
        code = {path: packed_code(self._board, path, mpy) for path, mpy in self.modules.items()}
        needs = {path: self.load_order(path) for path in self.modules}
        files, unpacker = pack_modules(code, needs, self._left_in_flash, self._method_places, data)
        init = compile_module(
            unpacker.text(), PACKAGE, self._march, line_numbers=self._line_numbers
        )
        return files | {INIT: self._trim_lines(init)}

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

    def _add(self, source: Source) -> None:
        path = compiled_path(source.path)
        self._add_module(path, source, source.text())
        # The ESP32's executable RAM is small, so each native module gets a twin in bytecode.
        if self._board.port == "esp32" and has_native_code(self.modules[path]):
            self._add_module(fallback_path(path), source, source.text(as_bytecode=True))

    def _add_module(self, path: str, source: Source, text: bytes) -> None:
        def store(page: bytes) -> int:
            mpy = self._compile(Source(source.path, page), line_numbers=True)[0]
            self.names_in_pages.update(read_contents(mpy).names)
            return self._leave_in_flash(mpy)

        def enter(owner: str, function: str, offset: int) -> int:
            name = f"{source.module}:{owner}{'.' * bool(owner)}{function}"
            self.page_places[name] = offset
            if name not in self._stubless:
                return 0
            class_key = key_of(f"{source.module}:{owner}")
            self._method_places[class_key ^ key_of(self._spellings.get(function, function))] = (
                offset
            )
            return class_key

        if self._board.heap_bytes < ROOMY_HEAP:
            text = take_pages(text, source.path, store, listed_in(source.module), enter)
            linked = Source(source.path, text)
            take_texts(linked, self._leave_in_flash)
        else:
            linked = Source(source.path, without_marks(text))
        mpy, self._needs[path] = self._compile(linked, self._line_numbers)
        self.modules[path] = self._trim_lines(mpy)

    def _leave_in_flash(self, data: bytes) -> int:
        """Return its place in the pack."""
        self._left_in_flash += data
        return len(self._left_in_flash) - len(data)

    def _trim_lines(self, mpy: bytes) -> bytes:
        return mpy if self._board.heap_bytes >= ROOMY_HEAP else keep_first_lines(mpy)

    def _compile(self, source: Source, line_numbers: bool) -> tuple[bytes, list[str]]:
        """The .mpy, and the modules that it imports."""
        needs = link_imports(source, self._linked)
        pad_short_strings(source)
        # Tracebacks give only the last part of a module's name, since that too is kept for good.
        name = source.module.rpartition(".")[2]
        mpy = compile_module(source.text(), name, self._march, line_numbers=line_numbers)
        return rename(unpad_strings(mpy), self._spellings), needs
