"""Warns of words that do nothing, contradict each other, or have strayed into a name."""

import re
from collections.abc import Iterator, Sequence

from sgc.compiler.analysis.warnings import misreadings
from sgc.compiler.analysis.warnings.warning import warning
from sgc.compiler.check.world import World
from sgc.compiler.diagnostics import Diagnostic, Fix
from sgc.compiler.source import Edit, before, removal
from sgc.compiler.syntax import tree
from sgc.compiler.syntax.folding import fold
from sgc.compiler.syntax.parts import is_yours
from sgc.compiler.syntax.values import FACTIONS
from sgc.compiler.vocabulary import ENTRIES, parts_of
from sgc.compiler.vocabulary.entry import Sort
from sgc.compiler.vocabulary.spelling import say, say_subject
from sgc.compiler.wording.clauses import TAGS
from sgc.runtime.model.terms import CLASSES, EQUIPMENT, Category, Tag

_NOT_A_NAME = re.compile(f"[,:;]|{'|'.join(TAGS)}|^[0-9一二三四][ .、]| [0-9]|[一-鿿] [一-鿿]")
_NOTE = re.compile(r"(?<=[^:])(#|//)")
_AFTER_FACTION = re.compile(r"(?<=.)[^\w·]")
_LONG_FACTION = re.compile(f"[曹孙东]?([{''.join(FACTIONS)}])(?:国|汉|雄|势力)?")


def of_names(one: tree.Definition) -> Iterator[Diagnostic]:
    named = [one, *one.skills] if isinstance(one, tree.GeneralDef) else [one]
    for thing in named:
        if isinstance(thing, tree.GeneralDef | tree.Printed) and _NOT_A_NAME.search(
            fold(thing.name)
        ):
            message = f"“{thing.name}”整个都被当成了名字，会照这样印在牌上。"
            hint = "这一行只写名字。标签和效果换行写在它下面，如“锁定技，你的手牌上限+1”。"
            yield warning(thing.span, "odd-name", message, hint)
    yield from _notes(one, named)
    for faction in one.faction_words if isinstance(one, tree.GeneralDef) else ():
        short = _LONG_FACTION.fullmatch(fold(faction.text))
        if short and faction.text not in FACTIONS:
            message = f"“{faction.text}”会被当成一个新的势力，和“{short[1]}”不是一家。"
            fix = Fix(f"是不是想写“{short[1]}”", (Edit(faction.span, short[1]),))
            yield warning(faction.span, "odd-name", message, "", fix)


def _notes(one: tree.Definition, named: Sequence[tree.Definition]) -> Iterator[Diagnostic]:
    """A note that is not set off as a comment becomes part of the value before it."""
    values = [(thing.name, thing.span) for thing in named if not isinstance(thing, tree.TestDef)]
    look = getattr(one, "look", None)
    values += (
        [(text, one.span) for text in (look.title, look.artist, look.designer)] if look else []
    )
    found = [(text, span, _NOTE.search(fold(text))) for text, span in values]
    factions = one.faction_words if isinstance(one, tree.GeneralDef) else ()
    found += [(word.text, word.span, _AFTER_FACTION.search(fold(word.text))) for word in factions]
    for text, span, note in found:
        if note:
            message = f"“{text}”整个都被当成了名字，“{text[note.start() :].strip()}”也在内。"
            yield warning(span, "odd-name", message, "若那是备注，就在它前面加上空格和“#”。")


def of_clauses(printed: tree.Printed) -> Iterator[Diagnostic]:
    clauses = [clause for block in printed.blocks for clause in tree.walk(block)]
    yield from _unused(clauses, printed)
    yield from _optional(clauses)
    yield from _doubled(clauses)
    yield from misreadings.of_clauses(printed, clauses)
    yield from _unwearable(printed)
    if isinstance(printed, tree.SkillDef):
        yield from _no_other(printed)
    elif isinstance(printed, tree.CardDef):
        yield from _target_forgotten(printed)


def _unused(clauses: list[tree.Clause], printed: tree.Printed) -> Iterator[Diagnostic]:
    defines = [one for one in clauses if isinstance(one, tree.Define)]
    used = {word.text for word in printed.words if word.kind == "VARIABLE"} if defines else ()
    for define in defines:
        if (name := define.variable) not in used:
            hint = f"是不是哪里该写{name}而写成了数字？如“摸{name}张牌”。"
            fix = Fix("删掉这一句", (removal(define.span),))
            yield warning(define.span, "unused", f"说明了{name}是多少，却没有用到它。", hint, fix)


def _optional(clauses: list[tree.Clause]) -> Iterator[Diagnostic]:
    forced = (Tag.LOCKED, Tag.AWAKENING)
    tag = next((one for one in clauses if isinstance(one, tree.Tag) and one.name in forced), None)
    for may in clauses if tag else ():
        if tag and isinstance(may, tree.May) and not may.must and is_yours(may.subject):
            message = f"{tag.name}不能放弃，“{may.span.text}”却让玩家自己决定。"
            fixes = [Fix(f"去掉“{tag.name}”", (removal(tag.span),))]
            if may.body[0].span.line == may.span.line:
                words = may.span.between(may.span.column, may.body[0].span.column)
                fixes.insert(0, Fix(f"去掉“{words.text}”", (Edit(words, ""),)))
            yield warning(may.span, "locked-optional", message, "现在玩家可以不发动它。", *fixes)


def _doubled(clauses: list[tree.Clause]) -> Iterator[Diagnostic]:
    for outer in clauses:
        if isinstance(outer, tree.May) and isinstance(inner := _only(outer.body), tree.May):
            same = inner.subject is None or say_subject(inner.subject) == say_subject(outer.subject)
            if same and inner.must == outer.must and not inner.orelse:
                message = f"“{inner.span.text}”重复了，同一件事会问两遍。"
                yield warning(inner.span, "misleading", message, "只留一个。")


def _only(clauses: list[tree.Clause]) -> tree.Clause | None:
    return tree.spoken(clauses)[0] if len(tree.spoken(clauses)) == 1 else None


def of_terrain(printed: tree.Printed, world: World) -> Iterator[Diagnostic]:
    """Land and sea belong to neither side, so a side's own is nowhere."""
    for phrase in printed.phrases:
        if phrase.name not in ("terrain_cells", "go_home"):
            continue
        given, span = parts_of(phrase), phrase.span
        if phrase.name == "go_home":
            edit = Edit(span.between(span.column, span.column + len("回到")), "移动至")
        elif side := given["side"]:
            edit = Edit(side.span, "")
        else:
            continue
        terrain = phrase.word(-1)
        if (defined := world.terrain(terrain)) and not defined.is_sided:
            message = f"{say(terrain)}不属于任何一方，所以“{span.text}”找不到格子。"
            fix = Fix(f"若指任何一格{say(terrain)}", (edit,))
            yield warning(
                span,
                "misleading",
                message,
                "只有城池、宫殿这样“分属双方”的地形才分己方、敌方。",
                fix,
            )


def _unwearable(printed: tree.Printed) -> Iterator[Diagnostic]:
    verbs = [one for one in printed.phrases if one.name in ("put_equipment", "move_equipment")]
    for kinds in (one.phrase(0).parts[-1] for one in verbs if one.phrase(0).name == "selection"):
        for word in (one for one in tree.words(kinds) if one.kind == "category"):
            if CLASSES[word.text].isdisjoint(EQUIPMENT):
                message = f"{word.text}进不了装备区，所以挑不到。"
                yield warning(word.span, "misleading", message, "延时锦囊请另写一句“置入判定区”。")


def _no_other(skill: tree.SkillDef) -> Iterator[Diagnostic]:
    """另一名 is other than those already named, and you are not one of them."""
    named = [p for p in skill.phrases if ENTRIES[p.name].sort is Sort.PIECE and p.name != "you"]
    for first in named[:1]:
        if first.name == "another_piece" and first.phrase(0).phrase(1).name == "anyone":
            message = "前面没有提到别的角色，所以“另一名角色”也可以挑到你自己。"
            role = first.phrase(0).phrase(1).span
            edits = (
                Edit(first.span.between(first.span.column, first.span.column + 1), ""),
                Edit(role, "其他角色"),
            )
            yield warning(first.span, "misleading", message, "", Fix("若不包括你自己", edits))


def _target_forgotten(card: tree.CardDef) -> Iterator[Diagnostic]:
    """On a printed card an effect with no subject reads as the target's. Here it is the user's."""
    for usage in card.usages:
        steps = tree.steps(usage.bodies.get("效果", []))
        said = tree.nodes([*usage.bodies.values(), card.clauses])
        names = {one.name if isinstance(one, tree.Phrase) else one.kind for one in said}
        if names & {"that_piece", "target", "targets", "ALIAS"}:
            # A delayed trick is judged by whoever holds it.
            is_delayed = card.category == Category.DELAYED
            steps = [one for one in steps[:1] if is_delayed and one.verb.name == "judge"]
        for step in [s for s in steps if s.subject is None and not is_yours(usage.target)][:1]:
            message = f"“{step.span.text}”没写主语，所以做的是使用这张牌的角色，而不是目标。"
            fix = Fix("若该由目标来做，加上“其”", (before(step.span, "其"),))
            yield warning(step.span, "misleading", message, "若该由使用者来做，加上“你”。", fix)
