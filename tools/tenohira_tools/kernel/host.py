"""The native back end for this PC: compiled once, cached, and called through ctypes."""

import ctypes
import hashlib
import inspect
import os
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from pathlib import Path
from types import FunctionType, ModuleType

import llvmlite
import platformdirs
from llvmlite import binding

from tenohira_tools.kernel import reader, tree

_CACHED_KERNELS = 8


def _host_machine() -> binding.TargetMachine:
    binding.initialize_native_target()
    binding.initialize_native_asmprinter()
    return binding.Target.from_triple(binding.get_process_triple()).create_target_machine(
        binding.get_host_cpu_name(), binding.get_host_cpu_features().flatten(), jit=True
    )


def _cache_path(face: ModuleType) -> Path:
    """Named for all that shapes the code: the compiler, the processor and the sources."""
    digest = hashlib.sha256(llvmlite.__version__.encode())
    digest.update(binding.get_host_cpu_features().flatten().encode())
    face_path = Path(inspect.getfile(face))
    sources = [face_path, *sorted(Path(__file__).parent.glob("*.py"))]
    sources += sorted(face_path.parent.glob("kernel/*.py"))
    sources += sorted(face_path.parent.parent.glob("codes.py"))
    for source in sources:
        digest.update(source.read_bytes())
    return platformdirs.user_cache_path("tenohira") / f"kernel-{digest.hexdigest()[:24]}.o"


def _object_file(face: ModuleType) -> bytes:
    path = _cache_path(face)
    try:
        return path.read_bytes()
    except OSError:
        from tenohira_tools.kernel.machine_code import host_object

        code = host_object(reader.read_program(face), _host_machine())
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        draft = path.with_suffix(f".{os.getpid()}")
        draft.write_bytes(code)
        draft.replace(path)
        for old in sorted(path.parent.glob("kernel-*.o"), key=os.path.getmtime)[:-_CACHED_KERNELS]:
            old.unlink()
    except OSError:
        pass  # without a cache, every start compiles
    return code


def _caller(address: int, source: FunctionType) -> Callable[..., int]:
    kinds = [kind for name, kind in source.__annotations__.items() if name != "return"]
    buffers = [index for index, kind in enumerate(kinds) if not issubclass(kind, int)]
    c_types = [ctypes.c_int32 if issubclass(kind, int) else ctypes.c_void_p for kind in kinds]
    function = ctypes.CFUNCTYPE(ctypes.c_int32, *c_types)(address)
    first_byte, by_reference = ctypes.c_char.from_buffer, ctypes.byref

    def call(*arguments: object) -> int:
        passed = list(arguments)
        for index in buffers:
            passed[index] = by_reference(first_byte(passed[index]))  # type: ignore[arg-type]
        return function(*passed)

    return call


def _linked(face: ModuleType, code: bytes) -> ModuleType:
    linker = binding.create_mcjit_compiler(binding.parse_assembly(""), _host_machine())
    linker.add_object_file(binding.ObjectFileRef.from_data(code))
    linker.finalize_object()
    module = ModuleType("native")
    vars(module).update(reader.constants_of(face), _linker=linker)  # the linker owns the code
    for name, source in reader.entries_of(face).items():
        address = linker.get_function_address(reader.EXPORT_PREFIX + name)
        setattr(module, name, _caller(address, source))
    return module


def native_module(face: ModuleType) -> ModuleType:
    """A module with the constants and entry points of `face`, running as machine code."""
    return _linked(face, _object_file(face))


def adjustable_module(face: ModuleType, constants: Sequence[tuple[ModuleType, str]]) -> ModuleType:
    """As native_module, but these constants are read from its `settings`, in the same order."""
    from tenohira_tools.kernel.llvm_ir import SETTINGS
    from tenohira_tools.kernel.machine_code import host_object

    values = [getattr(home, name) for home, name in constants]
    with ExitStack() as restore:
        for index, (home, name) in enumerate(constants):
            restore.callback(setattr, home, name, values[index])
            setattr(home, name, tree.Setting(index))
        module = _linked(face, host_object(reader.read_program(face), _host_machine()))
    address = module._linker.get_global_value_address(SETTINGS)
    vars(module)["settings"] = (ctypes.c_int32 * len(values)).from_address(address)
    module.settings[:] = values
    return module
