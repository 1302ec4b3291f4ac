"""Reads the options of a menu that is written on one line, and actions joined by 或."""

from dataclasses import replace
from unicodedata import digit

from sgc.compiler.diagnostics import Fault
from sgc.compiler.source import Span
from sgc.compiler.syntax import subjects
from sgc.compiler.syntax.nesting import Nest, Option, empty
from sgc.compiler.syntax.parts import is_yours
from sgc.compiler.syntax.references import Thing, needed
from sgc.compiler.syntax.sentences import STOPS
from sgc.compiler.syntax.tree import Clause, Node, Phrase, Step, Word, skeleton

MENUS = ("menu", "long_menu", "counted_menu", "spent_menu", "assigned_menu")


def style_of(numbered: Phrase) -> str:
    return "①" if "①" <= numbered.span.text[:1] <= "⑳" else "1"


def value_of(numbered: Phrase) -> int:
    text = numbered.word(0).text
    return int(text) if text.isascii() else digit(text, 10)


def continued_by(nest: Nest, numbered: Phrase, is_in_list: bool) -> int | None:
    """The place of the open option that this number follows.

    Where abilities are numbered in the same style, only the very next number does.
    """
    option = _innermost(nest)
    if option is None or option.style != style_of(numbered):
        return None
    is_rivalled = is_in_list and option.style == "①"
    return nest.nearest(Option) if is_next(nest, numbered) or not is_rivalled else None


def is_next(nest: Nest, numbered: Phrase) -> bool:
    option = _innermost(nest)
    mark = style_of(numbered), value_of(numbered)
    return option is not None and mark == (option.style, len(option.menu.options) + 1)


def _innermost(nest: Nest) -> Option | None:
    return next((one for one in nest.openers[::-1] if isinstance(one, Option)), None)


def open_option(nest: Nest, menu: Step, style: str) -> None:
    menu.options.append([])
    nest.push(Option(menu.span, menu, style), menu.options[-1], subjects.each(nest.top.doer))


def next_option(nest: Nest, place: int) -> None:
    option = nest.openers[place]
    assert isinstance(option, Option)
    if not option.menu.options[-1]:
        raise empty(option.menu.span)
    nest.close_from(place + 1)
    nest.open.pop()
    open_option(nest, option.menu, option.style)


def repeat_options(nest: Nest, span: Span) -> None:
    """依次执行上述所有选项, which ends the last option."""
    option = _innermost(nest)
    if option is None or len(option.menu.options) < 3:
        raise Fault(span, "misplaced", f"“{span.text}”前面没有两个选项。", "把它写在最后一项里。")
    chooser = subjects.each(nest.around(nest.nearest(Option)).doer) or Phrase("you", (), span)
    for first, *rest in option.menu.options[:-1]:
        if isinstance(first, Step):
            first = replace(first, subject=first.subject or chooser)
        nest.top.body += [first, *rest]


def as_branches(size: Node, parts: list[Phrase], span: Span) -> list[Phrase]:
    """Puts each numbered item under a test of how many are to be done. They end the line."""
    items: list[list[Phrase]] = []
    for part in parts:
        if part.name == "numbered" and value_of(part) == len(items) + 1:
            least = Word("comparison", "不小于", span), Word("NUMBER", str(len(items) + 1), span)
            test = Phrase("compare", (size, *least), part.span)
            items.append([Phrase("if_", (test,), part.span), Phrase("comma", (), part.span)])
            continue
        is_after = bool(items) and items[-1][-1].name in STOPS and part.name != "aside"
        if not items or part.name == "numbered" or is_after:
            message = f"“{span.text}”后面只能是编了号的几项。"
            raise Fault(part.span, "misplaced", message, "每项写一句。")
        items[-1].append(part)
    return [Phrase("braced", tuple(item), item[0].span) for item in items]


def unnumbered(nest: Nest) -> int | None:
    """The place of the open option, if its menu has no numbers."""
    option = _innermost(nest)
    return nest.nearest(Option) if option and not option.style else None


def joined_run(nest: Nest) -> Step | None:
    """A并B，或…: all that the open 可以 or timing has so far becomes the first option of a menu."""
    body = nest.top.body
    first, *others = [one for one in body if isinstance(one, Step)]
    if not others or len(others) + 1 < len(body) or not all(one.joined for one in others):
        return None
    if any(one.ordered for one in (first, *others)) or first.verb.name == "instead":
        return None
    menu = Step(first.span, first.subject, None, Phrase("menu", (), first.span))
    menu.options, body[:] = [[replace(first, subject=None), *others]], [menu]
    return menu


def either(first: Step, other: Clause) -> Step:
    """A或B is 选择一项. Whoever would do both chooses, or else whoever orders them."""
    is_order = not isinstance(other, Step) or bool(other.ordered) or other.span.text[0] == "令"
    if isinstance(other, Step) and other.subject:
        if not (is_yours(first.subject) or skeleton(other.subject) == skeleton(first.subject)):
            hint = "写成“选择一项：1.……；2.……”，并写明由谁选择。"
            raise Fault(other.span, "ambiguous", "看不出“或”的两边由谁来选。", hint)
        is_order = True
    menu = Step(first.span, first.subject, None, Phrase("menu", (), first.span), is_either=True)
    option = replace(first, subject=None, joined=False)
    if not is_order:
        menu.ordered, menu.random_doer = first.ordered, first.random_doer
        option = replace(option, ordered=None, random_doer=False)
    elif first.ordered and subjects.has_choice(first.ordered) and Thing.PIECE in needed(other):
        hint = "先写“选择一名……”，再写“令其……或令其……”。"
        raise Fault(other.span, "no-referent", "“或”的后一半不能提前一半挑的角色。", hint)
    menu.options, menu.joined = [[option]], first.joined
    return menu
