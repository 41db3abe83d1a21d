"""Reads the kernel's functions into a Program, and refuses what lies outside the subset."""

import ast
import functools
import inspect
from types import FunctionType, ModuleType

from tenohira.games.shogi.engine.kernel.memory import Record
from tenohira_tools.kernel import tree
from tenohira_tools.kernel.expressions import ZERO, ExpressionReader, Value, has_call

EXPORT_PREFIX = "tenohira_"  # before an entry point's name, as a symbol on the PC


def entries_of(face: ModuleType) -> dict[str, FunctionType]:
    """The functions that a module such as engine/backend.py has wrapped with `entry`."""
    wrapped = {name: getattr(value, "__wrapped__", None) for name, value in vars(face).items()}
    return {name: function for name, function in wrapped.items() if function}


def constants_of(face: ModuleType) -> dict[str, int | bytes]:
    return {name: value for name, value in vars(face).items() if isinstance(value, int | bytes)}


def read_program(face: ModuleType, without: str = "") -> tree.Program:
    """Everything that the entry points of `face` reach, but for those of the module `without`."""
    reader = _ProgramReader()
    entries = {
        name: reader.read(function)
        for name, function in entries_of(face).items()
        if function.__module__ != without
    }
    functions = {function.name: function for function in reader.functions.values()}
    return tree.Program(functions, entries, constants_of(face))


@functools.cache
def _definition(function: FunctionType) -> ast.FunctionDef:
    lines, first = inspect.getsourcelines(function)
    definition = ast.parse("\n" * (first - 1) + "".join(lines)).body[0]
    assert isinstance(definition, ast.FunctionDef)
    if ast.get_docstring(definition):
        del definition.body[0]
    return definition


def _local(name: str, kind: type) -> Value:
    return Value(tree.Address(name) if issubclass(kind, Record) else tree.Local(name), kind)


class _ProgramReader:
    def __init__(self) -> None:
        self.functions: dict[FunctionType, tree.Function] = {}
        self._open: list[FunctionType] = []

    def _enter(self, function: FunctionType) -> ExpressionReader:
        scope = ExpressionReader(function, self._call)
        definition = _definition(function)
        if function in self._open:
            scope.refuse(definition, f"`{function.__name__}` is recursive: the stack is small")
        self._open.append(function)
        parameters = definition.args
        if definition.decorator_list or parameters.defaults or parameters.kwonlyargs:
            scope.refuse(definition, "no decorators, defaults or keyword parameters")
        if parameters.vararg or parameters.kwarg:
            scope.refuse(definition, "no * or ** parameters")
        for parameter in parameters.args:
            kind = function.__annotations__.get(parameter.arg)
            if not (isinstance(kind, type) and issubclass(kind, int | Record)):
                scope.refuse(parameter, f"annotate `{parameter.arg}` with int or a record")
            scope.names[parameter.arg] = _local(parameter.arg, kind)
        return scope

    def read(self, function: FunctionType) -> tree.Function:
        if function not in self.functions:
            scope = self._enter(function)
            if any(known.__name__ == function.__name__ for known in self.functions):
                scope.refuse(_definition(function), f"two functions are `{function.__name__}`")
            self.functions[function] = _StatementReader(scope).function()
            self._open.pop()
        return self.functions[function]

    def _call(self, function: FunctionType, arguments: list[Value]) -> Value:
        """A function of one `return` is written out in place, as a viper call is dear."""
        body = _definition(function).body
        expressions = tuple(argument.expression for argument in arguments)
        only = body[0] if len(body) == 1 else None
        if isinstance(only, ast.Return) and only.value and not any(map(has_call, expressions)):
            scope = self._enter(function)
            scope.names = dict(zip(scope.names, arguments))
            result = scope.value(only.value)
            self._open.pop()
            # A call inside it could change what a repeated argument reads.
            if not has_call(result.expression):
                return result
        call = tree.Call(self.read(function).name, expressions)
        return Value(call, bool if function.__annotations__.get("return") is bool else int)


class _StatementReader:
    def __init__(self, scope: ExpressionReader) -> None:
        self._scope = scope
        self._types = {name: value.type for name, value in scope.names.items()}
        self._counters: list[str] = []

    def function(self) -> tree.Function:
        parameters = tuple(self._scope.names)
        body = self._block(_definition(self._scope.function).body)
        if not body or not isinstance(body[-1], tree.Return):
            body += (tree.Return(ZERO),)
        records = frozenset(name for name, kind in self._types.items() if issubclass(kind, Record))
        return tree.Function(self._scope.function.__name__, parameters, records, body)

    def _block(self, nodes: list[ast.stmt]) -> tree.Block:
        return tuple(self._statement(node) for node in nodes)

    def _branch(self, nodes: list[ast.stmt]) -> tuple[tree.Block, dict[str, Value] | None]:
        """A block that may be skipped, and the names known at its end, if it gets there."""
        before = dict(self._scope.names)
        block = self._block(nodes)
        after, self._scope.names = self._scope.names, before
        leaves = bool(block) and isinstance(block[-1], tree.Return | tree.Jump)
        return block, None if leaves else after

    def _statement(self, node: ast.stmt) -> tree.Statement:
        scope = self._scope
        match node:
            case ast.Assign(targets=[target], value=value):
                return self._assign(target, scope.value(value))
            case ast.AugAssign(target=target, value=value):
                result = scope.arithmetic(node, scope.value(target), scope.value(value))
                return self._assign(target, result)
            case ast.If():
                return self._if(node)
            case ast.While(test=test, body=body, orelse=[]):
                return tree.While(scope.test(test), self._branch(body)[0])
            case ast.For(orelse=[]):
                return self._for(node)
            case ast.Break() | ast.Continue():
                return tree.Jump(type(node).__name__.lower())
            case ast.Return(value=result):
                return tree.Return(scope.integer(result) if result else ZERO)
            case ast.Expr(value=value) if isinstance(call := scope.integer(value), tree.Call):
                return call
        text = ast.unparse(node).splitlines()[0]
        scope.refuse(node, f"`{text}` is outside the kernel's subset")

    def _define(self, node: ast.Name, kind: type) -> tree.Local:
        if node.id in self._counters:
            self._scope.refuse(node, f"`{node.id}` counts a loop and cannot be assigned")
        first = self._types.setdefault(node.id, kind)
        if first is not kind and (first, kind) != (int, bool):
            self._scope.refuse(node, f"`{node.id}` must keep its type, {first.__name__}")
        self._scope.names[node.id] = _local(node.id, first)
        return tree.Local(node.id)

    def _assign(self, target: ast.expr, value: Value) -> tree.Assign:
        if isinstance(target, ast.Name):
            return tree.Assign(self._define(target, value.type), value.expression)
        place = self._scope.value(target).expression
        if not isinstance(place, tree.Load) or issubclass(value.type, Record):
            self._scope.refuse(target, "only integers can be stored in a record")
        return tree.Assign(place, value.expression)

    def _if(self, node: ast.If) -> tree.If:
        test = self._scope.test(node.test)
        then, then_names = self._branch(node.body)
        otherwise, otherwise_names = self._branch(node.orelse)
        ends = [names for names in (then_names, otherwise_names) if names is not None]
        if ends:
            self._scope.names = {name: ends[0][name] for name in ends[0] if name in ends[-1]}
        return tree.If(test, then, otherwise)

    def _for(self, node: ast.For) -> tree.For:
        match node.target, node.iter:
            case ast.Name() as target, ast.Call(ast.Name(name), [_, *_] as arguments, []) if (
                name in ("range", "unrolled")
            ):
                bounds = [self._scope.integer(argument) for argument in arguments]
            case _:
                self._scope.refuse(node, "a `for` loop counts one name over range()")
        start, stop, *steps = [ZERO, *bounds] if len(bounds) == 1 else bounds
        step = steps[0] if steps else tree.Constant(1)
        if not isinstance(step, tree.Constant) or step.value == 0:
            self._scope.refuse(node, "a range's step must be a constant other than 0")
        if name == "unrolled" and (len(bounds) > 1 or not isinstance(stop, tree.Constant)):
            self._scope.refuse(node, "unrolled() takes one constant")
        self._define(target, int)
        self._counters.append(target.id)
        body = self._branch(node.body)[0]
        self._counters.pop()
        del self._scope.names[target.id]  # the back ends leave different values in it
        return tree.For(target.id, start, stop, step.value, body, name == "unrolled")
