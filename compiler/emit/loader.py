"""Runs generated code without writing it anywhere."""

from sgc.compiler import ir
from sgc.compiler.emit.expressions import Names, render
from sgc.compiler.emit.importing import import_package
from sgc.compiler.emit.python import emit_package
from sgc.runtime import script
from sgc.runtime.model.content import Content
from sgc.runtime.scenario.model import Probe


def load(program: ir.Program) -> Content:
    """The very code that `sgc build` writes, imported from memory."""
    return import_package(emit_package(program))


def compile_probe(term: ir.Term) -> Probe:
    """Compiled only when it is run, which a mere check of the test never does."""
    return lambda *arguments: eval(f"lambda you, pieces: {render(term, Names())}", {"rt": script})(
        *arguments
    )
