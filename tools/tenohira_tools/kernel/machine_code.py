"""Machine code from a Program: for this PC, or as one function that MicroPython can call."""

import io
from dataclasses import dataclass

from elftools.elf.elffile import ELFFile
from elftools.elf.sections import SymbolTableSection
from llvmlite import binding, ir

from tenohira_tools.errors import ToolError
from tenohira_tools.kernel import llvm_ir, tree
from tenohira_tools.kernel.llvm_ir import INT, POINTER
from tenohira_tools.kernel.reader import EXPORT_PREFIX
from tenohira_tools.kernel.viper_call import (
    ENTRY,
    NATIVE_FROM_OBJ,
    NATIVE_TYPE_PTR,
    PATH_TO_TABLE,
)
from tenohira_tools.kernel.xtensa.compiler import compile_program

# mpy-cross's name for an architecture: (LLVM's triple, processor, bits in a word)
TARGETS = {
    "armv6m": ("thumbv6m-none-eabi", "cortex-m0plus", 32),
    "armv7m": ("thumbv7m-none-eabi", "cortex-m3", 32),
    "x64": ("x86_64-unknown-linux-gnu", "x86-64", 64),
}
XTENSA = "xtensawin"  # not among LLVM's targets


@dataclass(frozen=True)
class MachineCode:
    """Position-independent code that starts with its entry."""

    code: bytes
    symbols: dict[str, tuple[int, int]]  # name: (offset, size)


def _optimised(module: ir.Module, machine: binding.TargetMachine, small: bool) -> bytes:
    module.triple = machine.triple
    module.data_layout = str(machine.target_data)
    parsed = binding.parse_assembly(str(module))
    parsed.verify()
    tuning = binding.create_pipeline_tuning_options(speed_level=2)
    # Unrolling would double the code for a few percent, and vectors need constant data.
    tuning.loop_unrolling = tuning.loop_vectorization = not small
    tuning.slp_vectorization = tuning.loop_interleaving = not small
    if small:
        tuning.inlining_threshold = 60
    passes = binding.create_pass_builder(machine, tuning)
    passes.getModulePassManager().run(parsed, passes)
    return machine.emit_object(parsed)


def host_object(program: tree.Program, machine: binding.TargetMachine) -> bytes:
    """An object file that exports each entry point to C callers."""
    module = ir.Module()
    llvm_ir.write_functions(module, program)
    for name, function in program.entries.items():
        types = llvm_ir.parameter_types(function)
        export = llvm_ir.declare(module, EXPORT_PREFIX + name, INT, types)
        builder = ir.IRBuilder(export.append_basic_block())
        builder.ret(builder.call(module.get_global(function.name), export.args))
    return _optimised(module, machine, small=False)


def _write_entry(entry: ir.Function, program: tree.Program, word: ir.IntType) -> None:
    """`entry(self, n_args, n_kw, args)`: args[0] numbers the entry point, and the rest follow."""
    builder = ir.IRBuilder(entry.append_basic_block())

    def item(pointer: ir.Value, index: int, kind: ir.Type) -> ir.Value:
        return builder.load(builder.gep(pointer, [INT(index)], source_etype=word), typ=kind)

    def small_int(index: int) -> ir.Value:
        return builder.trunc(builder.ashr(item(entry.args[3], index, word), word(1)), INT)

    table = entry.args[0]
    for index in PATH_TO_TABLE:
        table = item(table, index, POINTER)
    signature = ir.FunctionType(POINTER, [word, word])
    from_object = item(table, NATIVE_FROM_OBJ, signature.as_pointer())

    def buffer(index: int) -> ir.Value:
        arguments = [item(entry.args[3], index, word), word(NATIVE_TYPE_PTR)]
        return builder.call(from_object, arguments)

    unknown = entry.append_basic_block()
    switch = builder.switch(small_int(0), unknown)
    ir.IRBuilder(unknown).unreachable()
    for number, function in enumerate(program.entries.values()):
        builder.position_at_end(entry.append_basic_block())
        switch.add_case(INT(number), builder.block)
        arguments = [
            buffer(index) if name in function.records else small_int(index)
            for index, name in enumerate(function.parameters, 1)
        ]
        result = builder.call(entry.module.get_global(function.name), arguments)
        builder.ret(builder.or_(builder.shl(builder.sext(result, word), word(1)), word(1)))


def board_code(program: tree.Program, march: str) -> MachineCode:
    if march == XTENSA:
        return MachineCode(*compile_program(program))
    if march not in TARGETS:
        known = ", ".join([*TARGETS, XTENSA])
        raise ToolError(f"the native kernel is built for {known}, not {march}")
    triple, processor, bits = TARGETS[march]
    binding.initialize_all_targets()
    binding.initialize_all_asmprinters()
    target = binding.Target.from_triple(triple)
    machine = target.create_target_machine(processor, opt=2, reloc="pic", codemodel="small")
    word = ir.IntType(bits)
    module = ir.Module()
    entry = llvm_ir.declare(module, ENTRY, word, [POINTER, word, word, POINTER])
    llvm_ir.write_functions(module, program)
    _write_entry(entry, program, word)
    for function in module.functions:
        function.attributes.add("optsize")  # on a Cortex-M0+ it is also one percent faster
    return _code_in(ELFFile(io.BytesIO(_optimised(module, machine, small=True))), march)


def _code_in(elf: ELFFile, march: str) -> MachineCode:
    table, text = elf.get_section_by_name(".symtab"), elf.get_section_by_name(".text")
    assert isinstance(table, SymbolTableSection) and text is not None
    symbols = list(table.iter_symbols())
    if any(elf.get_section_by_name(name) for name in (".rel.text", ".rela.text")):
        outside = [symbol.name for symbol in symbols if symbol["st_shndx"] == "SHN_UNDEF"]
        raise ToolError(f"the {march} kernel needs code or data outside itself: {outside[1:]}")
    thumb_bit = int(march.startswith("arm"))
    functions = {
        symbol.name: (symbol["st_value"] & ~thumb_bit, symbol["st_size"])
        for symbol in symbols
        if symbol["st_info"]["type"] == "STT_FUNC"
    }
    if functions[ENTRY][0] != 0:
        raise ToolError(f"the {march} kernel does not start with its entry")
    return MachineCode(text.data(), functions)
