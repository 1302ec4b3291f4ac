"""Writes abilities: their methods, and the declarations that hand them to the runtime."""

from collections import Counter
from collections.abc import Iterator, Sequence

from sgc.compiler import ir
from sgc.compiler.emit.expressions import Names, render, unique
from sgc.compiler.emit.writer import Writer


class AbilityWriter:
    """Writes into one class body, or into the method that grants the abilities."""

    def __init__(self, out: Writer, names: Names | None = None, level: int = 0) -> None:
        self.out = out
        self.names = names
        self.level = level
        self.taken: set[str] = set()

    def declare(self, ability: ir.Ability) -> str:
        """Writes the ability's methods, and returns the expression that refers to them."""
        arguments = [f"line={ability.span.line}"]
        for key, value in ability.arguments.items():
            if isinstance(value, ir.Method):
                arguments.append(f"{key}={self._method(key, value)}")
            else:
                arguments.append(f"{key}={render(value, Names())}")
        if ability.outlook:
            name = unique("outlook", self.taken)
            self.out.data(f"{name} = ", ability.outlook)
            self.out.line()
            arguments.append(f"outlook={name}")
        return f"rt.{ability.kind}({', '.join(arguments)})"

    def _method(self, key: str, method: ir.Method) -> str:
        out, name, names = self.out, unique(key, self.taken), self.names or Names()
        read = Counter(_read(method.body))
        params = ["self", "you", *(names[var] for var in method.params)]
        # A granted ability keeps what the clauses before it had settled at that time.
        params += [f"{names[var]}={names[var]}" for var in read if var.level < self.level]
        out.line(f"def {name}({', '.join(params)}):", method.span)
        with out.indented():
            if isinstance(method.body, list):
                _StatementWriter(out, names, read).write(method.body)
            else:
                out.code("return ", render(method.body, names), span=method.span)
        out.line()
        return name


def _read(body: ir.Term | Sequence[ir.Statement]) -> Iterator[ir.Var]:
    """Each occurrence of a variable, other than where a statement binds it."""
    if not isinstance(body, Sequence):
        yield from ir.variables(body)
        return
    for statement in body:
        match statement:
            case ir.Let():
                yield from _read(statement.value)
            case ir.For():
                yield from _read(statement.items)
                yield from _read(statement.body)
            case ir.Branch():
                yield from _read(statement.test)
                yield from _read(statement.body + statement.orelse)
            case ir.Grant():
                yield from _read(statement.duration)
                for ability in statement.abilities:
                    for value in ability.arguments.values():
                        if isinstance(value, ir.Method):
                            yield from _read(value.body)


class _StatementWriter:
    def __init__(self, out: Writer, names: Names, read: Counter[ir.Var]) -> None:
        self.out = out
        self.names = names
        self.read = read

    def write(self, statements: Sequence[ir.Statement]) -> None:
        for statement in statements:
            match statement:
                case ir.Let():
                    self._let(statement)
                case ir.For():
                    self._header(f"for {self.names[statement.var]} in ", statement.items, statement)
                case ir.Branch():
                    self._branch("if ", statement)
                case ir.Grant():
                    self._grant(statement)

    def _foresee(self, prospect: ir.Prospect | None) -> None:
        if prospect:
            # A variable that nothing reads is never bound.
            chosen = [self.names[var] if self.read[var] else "None" for var in prospect.chosen]
            opening = ", ".join(["rt.foresee(you", self.names[prospect.event], *chosen])
            self.out.data(f"{opening}, outlooks=", prospect.outlooks, ")")

    def _let(self, let: ir.Let) -> None:
        self._foresee(let.prospect)
        if self.read[let.var]:
            name = self.names[let.var]
            value = ir.form(let.accumulates or "{new}", new=let.value, old=let.var)
            self.out.code(f"{name} = ", render(value, self.names), span=let.span)
        elif not let.pure:
            self.out.code("", render(let.value, self.names), span=let.span)

    def _header(self, prefix: str, term: ir.Term, statement: ir.For | ir.Branch) -> None:
        self.out.code(prefix, render(term, self.names), ":", statement.span)
        with self.out.indented():
            self.write(statement.body)

    def _branch(self, keyword: str, branch: ir.Branch) -> None:
        self._foresee(branch.prospect)
        live = [
            s
            for s in branch.body
            if not (isinstance(s, ir.Let) and s.pure and not self.read[s.var])
        ]
        if not live and branch.orelse:
            refusal = ir.form("not {test}", test=branch.test)
            branch = ir.Branch(refusal, branch.orelse, [], branch.span)
        self._header(keyword, branch.test, branch)
        match branch.orelse:
            case [ir.Branch(prospect=None) as chained]:
                self._branch("elif ", chained)
            case [_, *_]:
                self.out.line("else:")
                with self.out.indented():
                    self.write(branch.orelse)

    def _grant(self, grant: ir.Grant) -> None:
        writer = AbilityWriter(self.out, self.names, grant.level)
        if not self.out.lines[-1].endswith(":"):
            self.out.line()
        declared = ", ".join(map(writer.declare, grant.abilities))
        duration = render(grant.duration, self.names)
        self.out.code("", f"rt.grant(self, you, {duration}, {declared})", span=grant.span)
