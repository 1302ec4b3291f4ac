"""What a part of the program means, which its wording and layout do not change."""

from collections.abc import Mapping
from dataclasses import is_dataclass

from sgc.compiler.ir.abilities import ANYWHERE
from sgc.compiler.ir.walking import meaningful
from sgc.compiler.vocabulary.terms import SELF, YOU, Junction, Rule, Var


def meaning(thing: object, any_order: bool = False) -> tuple[str, ...]:
    """Any part of the program, spelt out so that two parts are the same if they come out equal.

    With `any_order`, it does not matter which way round 且 and 或 have their sides.
    """
    numbers: dict[Var | Rule, int] = {YOU: 0, SELF: 1, ANYWHERE: 2}
    found, todo = [], [thing]
    while todo:
        thing = todo.pop()
        if isinstance(thing, Var | Rule):
            is_new = thing not in numbers
            found.append(f"#{numbers.setdefault(thing, len(numbers))}")
            todo += [thing.body, thing.params] if is_new and isinstance(thing, Rule) else []
        elif any_order and isinstance(thing, Junction):
            found.append(type(thing).__name__)
            todo.append(sorted(thing.terms, key=lambda term: meaning(term, any_order)))
        elif is_dataclass(thing):
            found.append(type(thing).__name__)
            todo += [getattr(thing, name) for name in reversed(meaningful(thing))]
        elif isinstance(thing, tuple | list | Mapping):
            found.append(f"[{len(thing)}")
            todo += reversed(list(thing.items() if isinstance(thing, Mapping) else thing))
        else:
            found.append(repr(str(thing) if isinstance(thing, str) else thing))
    return tuple(found)
