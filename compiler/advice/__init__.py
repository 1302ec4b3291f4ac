"""Turns a file's errors into advice. It is loaded only when there are some."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace

from sgc.compiler.advice import elsewhere, fixes, phrases
from sgc.compiler.advice.site import Site
from sgc.compiler.advice.trial import Key, key
from sgc.compiler.check.world import World
from sgc.compiler.diagnostics import Diagnostic
from sgc.compiler.source import SourceFile
from sgc.compiler.syntax.definitions import ParsedFile, parse_file
from sgc.compiler.syntax.folding import name_key
from sgc.compiler.syntax.outline import Line


def advise(
    world: World,
    files: list[ParsedFile],
    parsed: ParsedFile,
    found: list[Diagnostic],
    most: int,
    left_out: Callable[[], list[ParsedFile]] = list,
) -> list[Diagnostic]:
    """Adds fixes to the first `most` errors, and drops those that only follow from another."""
    readings = (one for file in files if file.diagnostics for one in file.readings.values())
    unread = "\n".join(name_key(one.line.text) for one in readings if one.phrase is None)
    near = left_out() if any(map(elsewhere.missing_name, found)) else []
    # A file that could not be opened or decoded may define any name.
    knows_all = all(one.blocks or not one.diagnostics for one in (*files, *near))
    advised: list[Diagnostic] = []
    explained: Counter[tuple[int, Key]] = Counter()
    for one in found:
        is_name = bool(elsewhere.missing_name(one))
        if one.is_error and (lost := elsewhere.lost_in_saving(one)):
            one = lost
        elif elsewhere.in_broken_line(one, unread):
            continue
        elif is_name and (defined := elsewhere.in_other_file(one, near)):
            one = defined
        elif one.is_error and most > 0:
            site = Site(world, parsed, one)
            block = site.lines[0].span.line if site.lines else 0
            if explained[block, key(one)] > 0:
                explained[block, key(one)] -= 1
                continue
            mends = fixes.find(site, may_be_certain=knows_all or not is_name)
            explained.update({(block, other): n for other, n in mends.also_mended.items()})
            one, most = _with(site, mends), most - 1
        advised.append(one)
    return list(dict.fromkeys(advised))


def _with(site: Site, mends: fixes.Found) -> Diagnostic:
    error = replace(site.diagnostic, fixes=mends.fixes)
    # A general hint adds nothing to a mended line, unless the name may be a new one after all.
    if mends.fixes and (error.certain_fix or not error.code.startswith("unknown-")):
        error = replace(error, hint="")
    if error.code == "syntax" and site.reading:
        hint = "" if mends.is_close else phrases.suggestions(site.reading)
        error = replace(error, hint=hint if hint or mends.fixes else error.hint)
        return _pinpointed(error, site.reading.line) if mends.fixes else error
    # A line that ends in a comma was broken off, and one that ends in a colon was not.
    if error.code == "empty" and mends.fixes and site.line and not site.line.text.endswith(","):
        edit = mends.fixes[0].edits[0]
        moved = [one for one in site.lines if one.span.line == edit.span.line > error.span.line]
        if moved and not edit.text.strip():
            message = f"这一行的缩进不够，所以它不属于上面的“{error.span.text}”。"
            return replace(error, span=moved[0].span, code="indent", message=message, hint="")
    return error


def _pinpointed(error: Diagnostic, line: Line) -> Diagnostic:
    """With just one thing to change, it is known where the mistake is."""
    edit, *others = error.fixes[0].edits
    if others or "\n" in edit.text or edit.text == "# " or edit.span.line != line.span.line:
        return error
    if edit.span.text.strip():
        return replace(error, span=edit.span, message=f"看不懂这里的“{edit.span.text}”。")
    at_end = edit.span.column == line.span.end
    return replace(
        error, span=edit.span, message="这一行没有写完。" if at_end else "这里少了点什么。"
    )


def warm_up() -> None:
    """Builds the indexes that advice needs, so that an editor's first mistake is not slow."""
    text = "武将 某\n  技能 某\n    出牌阶段，吃一顿火锅\n"
    parsed = parse_file(SourceFile("", text))
    advise(World(), [parsed], parsed, parsed.diagnostics, most=9)
