"""Runs generated code without writing it anywhere, for `sgc test` and `sgc sim`."""

import sys
from itertools import count
from types import ModuleType

from sgc.compiler import ir
from sgc.compiler.emit.expressions import Names, render
from sgc.compiler.emit.python import emit_package
from sgc.runtime import script
from sgc.runtime.model.content import Content
from sgc.runtime.scenario.model import Probe

_serial = count()


def load(program: ir.Program) -> Content:
    """The very code that `sgc build` writes, imported from memory."""
    files = emit_package(program)
    package = ModuleType(f"_sg_content_{next(_serial)}")
    package.__package__, package.__path__ = package.__name__, []
    index = files.pop("__init__.py")
    for file, source in files.items():
        module = ModuleType(f"{package.__name__}.{file.removesuffix('.py')}")
        exec(compile(source, f"<sg_content/{file}>", "exec"), module.__dict__)
        setattr(package, file.removesuffix(".py"), module)
    sys.modules[package.__name__] = package
    try:
        exec(compile(index, "<sg_content>", "exec"), package.__dict__)
    finally:
        del sys.modules[package.__name__]
    content: Content = package.content
    return content


def compile_probe(term: ir.Term) -> Probe:
    """Compiled only when it is run, which a mere check of the test never does."""
    return lambda *arguments: eval(f"lambda you, pieces: {render(term, Names())}", {"rt": script})(
        *arguments
    )
