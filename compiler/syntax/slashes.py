"""Slashes pair up by position: 红色/黑色…摸/弃置 is one sentence for each, said at once.

The line is read once for each position, and the clauses are then joined where they first differ.
"""

from collections.abc import Sequence
from dataclasses import replace

from sgc.compiler.diagnostics import Fault
from sgc.compiler.source import Span
from sgc.compiler.syntax import tree
from sgc.compiler.syntax.folding import narrow
from sgc.compiler.syntax.tree import Clause, Node, Part, Phrase, Word

_GOVERNED = ("body", "orelse", "options")
_CAN_CHOOSE = ("you", "that_piece")


def versions(line: Phrase) -> list[Phrase]:
    """Empty if it has no slash."""
    slashed = [one for one in tree.phrases(line) if one.name == "slashed"]
    if not slashed:
        return []
    if narrow(line.span.text).count("/") > len(slashed):
        # Some slash has been read as 或, though it may be one of the pairs.
        raise _unpaired(slashed[0].span)
    inner = {part for one in slashed for part in one.parts}
    first, *others = (one for one in slashed if one not in inner)
    if uneven := next((one for one in others if len(_sides(one)) != len(_sides(first))), None):
        message = f"“{uneven.span.text}”和“{first.span.text}”的项数不同，无法一一对应。"
        raise Fault(uneven.span, "ambiguous", message, "请分成几句，或者把其中一处改成“或”。")
    if not others and _may_divide(_sides(first)):
        hint = "一半写成“X的一半（向上取整）”或“X的一半（向下取整）”；二选一写“选择一项”。"
        raise Fault(first.span, "ambiguous", f"“{first.span.text}”像是除法。", hint)
    found = [_version(line, index) for index in range(len(_sides(first)))]
    return [one for one in found if isinstance(one, Phrase)]


def _may_divide(sides: list[Node]) -> bool:
    return [isinstance(one, Word) and one.kind == "NUMBER" for one in sides] == [False, True]


def _sides(part: Part) -> list[Node]:
    if isinstance(part, Phrase) and part.name == "slashed":
        return [side for one in part.parts for side in _sides(one)]
    if isinstance(part, Word) and part.kind == "phase_stem":
        return [Word("phase", f"{part.text}阶段", part.span)]
    return [] if part is None or narrow(part.span.text) == "/" else [part]


def _version(part: Part, index: int) -> Part:
    if not isinstance(part, Phrase):
        return part
    if part.name == "slashed":
        sides = _sides(part)
        return _version(_with_subject(sides[index], sides[0]), index)
    parts = tuple(_version(one, index) for one in part.parts)
    if all(new is old for new, old in zip(parts, part.parts, strict=True)):
        return part
    # Clauses are told apart by the identity of their spans.
    return replace(part, parts=parts, span=replace(part.span))


def _with_subject(side: Node, first: Node) -> Node:
    """In 其失去1点体力/随机弃置一张牌, both actions are those of 其."""
    if not (isinstance(side, Phrase) and isinstance(first, Phrase)) or side is first:
        return side
    if side.name == "step" and side.parts[0] is None:
        if first.name == "step":
            return replace(side, parts=(first.parts[0], *side.parts[1:]))
        if first.name == "order" or not first.span.text.startswith(("你", "此", "防止")):
            raise _unpaired(side.span)
    return side


def joined(blocks: Sequence[list[Clause]], span: Span, is_effect: bool = False) -> list[Clause]:
    """One block for all the versions. It `is_effect` if it is done at some moment."""
    if len({tuple(map(type, block)) for block in blocks}) > 1:
        raise _unpaired(span)
    rows, found = list(zip(*blocks, strict=True)), list[Clause]()
    varying = [index for index, row in enumerate(rows) if _varies(row)]
    for index, row in enumerate(rows):
        first = row[0]
        is_alternative = isinstance(first, tree.May) and not is_effect and _converts(row)
        if not (_differs(row) or is_alternative):
            found.append(_shared(row, is_effect))
        elif isinstance(first, tree.Step):
            end = varying[-1] + 1
            rest = joined([block[end:] for block in blocks], span, is_effect=True)
            return [*found, _menu(first, [block[index:end] for block in blocks]), *rest]
        elif is_effect and index != varying[-1]:
            raise _unpaired(rows[varying[-1]][0].span)
        else:
            found += _side_by_side(row)
        is_effect |= isinstance(first, tree.Step)
    return found


def _shared(row: Sequence[Clause], is_effect: bool) -> Clause:
    """A clause that is the same in all versions, though what it governs may not be."""
    first, span = row[0], row[0].span
    is_effect |= isinstance(first, tree.When | tree.Step)
    for name in ("body", "orelse"):
        if hasattr(first, name):
            setattr(first, name, joined([getattr(one, name) for one in row], span, is_effect))
    if isinstance(first, tree.Step):
        options = zip(*(getattr(one, "options", ()) for one in row), strict=True)
        first.options = [joined(option, span, is_effect) for option in options]
    return first


def _side_by_side(row: Sequence[Clause]) -> Sequence[Clause]:
    first = row[0]
    if isinstance(first, tree.If) and not _varies(row, heads=False):
        # A slash by itself is 或, which a negation would turn into 且.
        tests = [one.condition for one in row if isinstance(one, tree.If)]
        if not any("不" in one.span.text or one.negated for one in tree.phrases(tests)):
            either = tests[0]
            for test in tests[1:]:
                either = Phrase("any_of", (either, test), test.span)
            return [replace(first, condition=either)]
    elif isinstance(first, tree.When | tree.During | tree.Standing | tree.If | tree.May):
        is_plain = not isinstance(first, tree.May) or _converts(row)
        if is_plain and not getattr(first, "orelse", None):
            return [replace(one, span=replace(one.span)) for one in row]
    raise _unpaired(first.span)


def _menu(first: tree.Step, options: list[list[Clause]]) -> tree.Step:
    """Whoever would do the action chooses between its versions."""
    subjects = [one[0].subject for one in options if isinstance(one[0], tree.Step)]
    who = first.subject
    is_known = who is None or (isinstance(who, Phrase) and who.name in _CAN_CHOOSE)
    if not is_known or any(one is not who for one in subjects):
        raise _unpaired(first.span)
    menu = Phrase("menu", (), first.span)
    step = tree.Step(first.span, who, None, menu, joined=first.joined, options=options)
    for option in options:
        assert isinstance(option[0], tree.Step)
        option[0].subject, option[0].joined = None, False
    return step


def _converts(row: Sequence[Clause]) -> bool:
    """你可以将…当…使用 is an ability of its own in each version."""
    steps = tree.steps([row[0]])[:1]
    return bool(steps) and steps[0].verb.name == "convert" and _varies(row)


def _differs(row: Sequence[Clause]) -> bool:
    def own(clause: Clause) -> list[object]:
        fields = [value for name, value in vars(clause).items() if name not in _GOVERNED]
        return [tree.skeleton(node) for node in tree.nodes(fields)]

    return any(own(one) != own(row[0]) for one in row[1:])


def _varies(row: Sequence[Clause], heads: bool = True) -> bool:
    """Anywhere in them, or else only in what they govern."""
    walks = [tree.walk([one])[not heads :] for one in row]
    return len(set(map(len, walks))) > 1 or any(map(_differs, zip(*walks, strict=True)))


def _unpaired(span: Span) -> Fault:
    message = f"看不出“{span.text}”里的“/”怎样一一对应。"
    return Fault(span, "ambiguous", message, "请分成几句，每句写一种情况。")
