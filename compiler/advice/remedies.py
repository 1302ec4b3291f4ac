"""What might mend each kind of mistake. Guesses are cheap here, since each is tried out."""

import re
from collections.abc import Callable, Iterable, Iterator

from sgc.compiler import likeness
from sgc.compiler.advice import layout, meaning
from sgc.compiler.advice.proposals import Names
from sgc.compiler.advice.repair import repairs
from sgc.compiler.advice.site import Candidate, Site
from sgc.compiler.check.specs import face_of
from sgc.compiler.check.world import World
from sgc.compiler.source import Edit, Span, after, before, removal
from sgc.compiler.syntax.definitions import RULE_NUMBERS
from sgc.compiler.syntax.folding import fold, name_key
from sgc.compiler.syntax.lines import Reading
from sgc.compiler.syntax.members import FIELDS
from sgc.compiler.syntax.parts import CHOICES
from sgc.compiler.syntax.values import EXAMPLES
from sgc.runtime.model.terms import Tag

Candidates = Iterator[Candidate]
_TIMINGS = ("出牌阶段限一次，", "出牌阶段，", "结束阶段，", "当你受到伤害时，", "当你使用牌时，")
_SIGNS = {"应有": "测试", "势力": "武将", "攻击范围": "武器", "效果": "锦囊", "【": "牌堆"}
_PIECES = ("伤害来源", "其", "目标", "使用者", "一名其他角色", "一名敌军", "你")
_CARDS = ("此牌", "这些牌", "判定牌", "展示的牌", "造成伤害的牌", "使用或打出的牌", "之")
# Text with one of these is a rule, and no remark that could be set aside.
_RULE_WORDS = re.compile("[你其若须不限每X]|可以|至[多少]|.技|回合|阶段")


def candidates(site: Site) -> list[Candidate]:
    found = [one for remedy in _REMEDIES.get(site.diagnostic.code, ()) for one in remedy(site)]
    return sorted(found, key=lambda one: one.cost)


def _each(span: Span, texts: Iterable[str], cost: float = 0.7) -> Candidates:
    for index, text in enumerate(texts):
        if text != span.text:
            yield Candidate(
                cost + 0.02 * index, (Edit(span, text),), guesses=meaning.altered(span.text, text)
            )


def _prefixed(span: Span, texts: Iterable[str], cost: float = 0.7) -> Candidates:
    return _each(span.between(span.column, span.column), texts, cost)


def _written_names(world: World) -> Names:
    found: Names = {}
    for kind, form in (("CARD", "【{}】"), ("SKILL", "〖{}〗"), ("QUOTED", "“{}”")):
        for key, name in world.names[kind].items():
            found.setdefault(key, []).append(form.format(name))
    for kind in ("PILE", "MARK", "TOKEN", "FACTION"):
        for key, name in world.names[kind].items():
            found.setdefault(key, []).append(f"“{name}”")
    return found


def _reworded(site: Site) -> Candidates:
    if reading := site.reading:
        line, names = reading.line, _written_names(site.world)
        for seat in site.phrases("seat", "role_seat"):
            # In a test a piece goes by its label, and not by its general's name.
            names.setdefault(name_key(seat.word(2).text), []).append(seat.word(1).text)
        for one in repairs(line.span.text, reading.start, reading.pieces, names):
            text = one.text
            if reading.start == "top_line":
                text = re.sub("^(..坐骑|随机事件|武将|锦囊|基本牌)(?=[^ ：:牌])", r"\1 ", text)
            yield Candidate(one.cost, (Edit(line.span, text),), sure=one.sure, guesses=one.guesses)
        aside = re.search(r"\((?![XYxy])[^()]*\)。?$", line.text)
        if aside and not _RULE_WORDS.search(aside[0]):
            edit = before(line.part(*aside.span()), "  # ")
            yield Candidate(1.2, (edit,), "若括号里的话只是给人看的，在前面加上 #")
        if _is_only_a_remark(reading):
            yield from layout.set_aside(site)


def _is_only_a_remark(reading: Reading) -> bool:
    """A field that the language lacks, or a test's account of what happens by itself."""
    text = reading.line.text
    if reading.start == "member_line":
        key = re.match("([^ ,]{1,5}):", text) and not _RULE_WORDS.search(text)
        return bool(key) and all(text.partition(":")[0] not in keys for keys in FIELDS.values())
    happens = re.search("受到|摸|回复|失去|死亡|获得|弃置|判定|进入|生效", text)
    return bool(happens and reading.pieces and text.startswith(reading.pieces))


def _joined_to_health(site: Site) -> Candidates:
    """体力上限 on a line of its own, beside the 体力 that it limits."""
    line = site.line
    if not (line and (most := re.fullmatch("体力上限 *: *([0-9]+)点?。?", line.text))):
        return
    for other in site.siblings(line):
        if start := re.fullmatch("体力 *: *([0-9]+)。?", other.text):
            edits = [Edit(line.span.between(1, line.span.end), "")]
            if start[1] != most[1]:
                edits.insert(0, after(other.part(*start.span(1)), f"/{most[1]}"))
            title = "上限写在体力后面，用“/”隔开" if edits[1:] else "上限与体力相同，不必另写"
            yield Candidate(0.3, tuple(edits), title, sure=True)


def _headed(site: Site) -> Candidates:
    """A heading that is only a name: what is under it tells what it is."""
    if (line := site.line) and site.reading and site.reading.start == "top_line":
        under = " ".join(one.text for one in line.children)
        for sign, kind in _SIGNS.items():
            if sign in under:
                yield from _prefixed(line.span, [f"{kind} "], 0.9)
                break


def _relabelled(site: Site) -> Candidates:
    """A piece that the test has not introduced."""
    span, labels = site.span, site.reading.pieces if site.reading else ()
    if re.match("[甲乙丙丁戊己A-D]", span.text) and not span.text.startswith(labels):
        for label in reversed(labels):
            edit = Edit(span.between(span.column, span.column + 1), label)
            yield Candidate(0.5, (edit,), f"“{span.text[0]}”还没有登场；是不是想写“{label}”")


def _obliged(site: Site) -> Candidates:
    """否则 after a plain action makes that action a choice."""
    if site.span.text.startswith(("否则", "否則")):
        steps = [one for one in site.phrases("step") if one.span.column < site.span.column]
        for step in steps[-1:]:
            yield from _prefixed(step.node(-1).span, ["须"], 0.5)


def _renamed(site: Site) -> Candidates:
    span, world, text = site.span, site.world, fold(site.span.text)
    bracketed = text[-1] in '】〗”"'
    typed = re.sub('[【】〖〗“”"]', "", text)
    in_test = site.reading and site.reading.start in ("test_line", "seated_line")
    face = face_of(typed) if in_test else None
    typed, suffix = (face[1], typed[face.end(1) :]) if face else (typed, "")
    kinds: dict[str, Iterable[str]]
    if not bracketed:
        is_general = site.diagnostic.code == "unknown-general"
        known = [*map(str, Tag), *world.tags] if typed.endswith("技") else [*world.factions]
        kinds = {"{}": world.generals if is_general else [*known, *RULE_NUMBERS]}
    elif site.diagnostic.code == "unknown-skill":
        kinds = {"〖{}〗": world.skills, "【{}】": world.cards}
    elif site.diagnostic.code == "unknown-card":
        kinds = {f"【{{}}{suffix}】": world.cards, "〖{}〗": world.skills}
    else:
        quoted = [*world.traits, *world.piles, *world.factions]
        kinds = {"“{}”": quoted, "【{}】": world.cards, "〖{}〗": world.skills}
        yield Candidate(0.6, (after(span, "标记"),))
    for index, (form, names) in enumerate(kinds.items()):
        for cost, name in likeness.nearest(typed, names):
            # A name of another kind is offered only if it is the very same.
            if not index or not cost:
                same = len(name) > 1 and likeness.sounds_the_same(typed, name_key(name))
                written = form.format(name)
                title = f"是不是想写{written if bracketed else f'“{name}”'}"
                # The designer's own names are the likelier.
                near = cost + (0.05 if name in span.file.text else 0.1)
                yield Candidate(near, (Edit(span, written),), title, same or not cost)
    if site.diagnostic.code == "unknown-general" and world.generals:
        anyone = min(world.generals.values(), key=lambda one: len(one.skills)).name
        yield Candidate(2, (Edit(span, anyone),), "若只是要个陪练，可以用现成的武将，例如")
    if text.endswith("】") and typed.removesuffix("牌") in ("基本", "锦囊", "装备", "武器", "防具"):
        yield Candidate(0.3, (Edit(span, f"{typed.removesuffix('牌')}牌"),), sure=True)


def _as_owner(site: Site, texts: Iterable[str]) -> list[str]:
    """其一张牌 needs no 的, and any other owner's does."""
    line = fold(site.span.file.lines[site.span.line - 1])
    owns = re.match("[一两所至任]|手牌|体力|装备", line[site.span.end - 1 :])
    return [text + "的" * bool(owns and len(text) > 1) for text in texts]


def _referred(site: Site) -> Candidates:
    span, text = site.span, fold(site.span.text)
    if "【" in text:
        # Any other word would be some other card than the one that it names.
        return
    if labels := site.reading.pieces if site.reading else ():
        yield from _each(span, labels)
    elif "牌" in text or text in ("之", "其中", "结果", "判定结果"):
        yield from _each(span, _CARDS)
    else:
        # 目标 is also whoever takes damage, which is seldom what 其 was meant for.
        has_target = bool(site.phrases("aimed", "target_field"))
        yield from _each(span, _as_owner(site, [p for p in _PIECES if p != "目标" or has_target]))
    needs = "进行判定，" if "结果" in text or "判定" in text else "与一名敌军拼点，"
    for opener in site.phrases("if_")[-1:] if re.search("结果|判定|赢", text) else ():
        yield from _prefixed(opener.span, [needs], 0.6)
    if text == "等量":
        yield from _each(span.between(span.column, span.end + 1), ["一张", "1点"], 0.9)
    if text in "ABCD":
        for piece in site.phrases(*CHOICES):
            yield Candidate(0.6, (after(piece.span, text),), guesses=("对象",))


def _told_apart(site: Site) -> Candidates:
    span = site.span
    if fold(span.text) not in ("其", "该角色", "此角色", "对方", "他", "她"):
        yield from _each(span, _CARDS[2:])
        return
    taken = {word.text for word in site.words("ALIAS")}
    letter = next((one for one in "ABCD" if one not in taken), "D")
    counted = site.phrases(*CHOICES, "each_piece")
    earlier = [one for one in counted if (one.span.line, one.span.end) <= (span.line, span.column)]
    for piece in earlier:
        title = f"若指“{piece.span.text}”，用代号称呼它"
        if alias := piece.parts[-1]:
            yield Candidate(0.6, (Edit(span, alias.span.text),), title)
        else:
            yield Candidate(0.6, (after(piece.span, letter), Edit(span, letter)), title)
    for timing in site.phrases("timing"):
        if (group := timing.parts[0]) in site.phrases("group") and group:
            edits = (Edit(group.span, f"一名{group.span.text}{letter}"), Edit(span, letter))
            yield Candidate(0.55, edits, f"若指“{group.span.text}”，用代号称呼它")
    named = site.phrases("damage_source", "target", "user", "current_piece", "lord_of")
    yield from _each(span, _as_owner(site, dict.fromkeys(one.span.text for one in named)), 0.62)


def _counted(site: Site) -> Candidates:
    span = site.span
    yield from _prefixed(
        span, ("己方", "敌方") if span.text == "主公" else ("一名", "每名", "所有")
    )
    bare = re.sub("^(至多|任意)?.?[名个位]", "", span.text)
    yield from _each(span, (bare, f"一名{bare}", "其"), 0.8)
    for fact in site.phrases("piece_is"):
        if fact.node(0).span == span:
            yield from _each(fact.span, [f"有{fact.node(1).span.text}的{bare}"], 0.6)


def _retimed(site: Site) -> Candidates:
    span = site.span
    negation = re.search("(没有|未)?$", span.between(1, span.column).text)
    start = span.column - len(negation[0] if negation else "")
    yield from _prefixed(span.between(start, span.end), ["本回合"], 0.55)
    for moment in site.words("moment")[-1:]:
        # Of damage and recovery, 前 is only another word for 时.
        is_health = any(map(site.phrases, ("dealt", "damaged", "recovered")))
        yield from _each(moment.span, ("时", "后", *"前" * (not is_health)), 0.5)
    for point in site.words("point")[-1:] + site.words("single")[-1:]:
        yield from _each(point.span, [""], 0.6)
    for stage in site.phrases("during")[-1:]:
        yield from _each(stage.span, ("摸牌阶段", "出牌阶段", f"{stage.span.text}开始时"), 0.9)


def _timed(site: Site) -> Candidates:
    if site.line:
        has_limit = bool(site.phrases("limit"))
        yield from _prefixed(site.span, _TIMINGS[has_limit:])
        yield from _prefixed(site.line.span, _TIMINGS[has_limit:], 0.75)


def _placed(site: Site) -> Candidates:
    span, line = site.span, site.line
    if line is None:
        return
    yield from _prefixed(
        span, ("本回合，" if span.text.startswith("当") else "本回合", "效果："), 0.45
    )
    if span.between(1, span.column).text.endswith("。") and len(path := site.path_to(line)) > 2:
        stop = span.between(span.column - 1, span.column)
        yield Candidate(0.4, (Edit(stop, f"\n{path[2].indent}"),), "若它一直有效，就另起一行")
    if field := re.match("(效果|描述|持续) *: *", line.text):
        yield from _each(line.part(*field.span()), [""], 0.6)
    if site.phrases("side_of"):
        first = site.phrases("clauses")[0].span
        yield from _prefixed(first, ["转换技，"], 0.4)
    if span == line.span and len(site.path_to(line)) == 2:
        heading = f"技能 名字\n{line.indent}{layout.STEP}"
        yield Candidate(0.9, (before(span, heading),), "先写一行“技能 名字”")
    if re.fullmatch("..技", fold(span.text)):
        yield from _each(span.between(span.column, min(span.end + 1, line.span.end)), [""], 0.9)
    if span.text.startswith("随机") or "随机" in span.text:
        yield from _each(span, [span.text.replace("随机", "")], 0.8)
    for menu in site.phrases("menu")[-1:] if line.span.line == span.line else ():
        options = re.split("[；;]|[，,]", span.between(span.column, line.span.end).text)
        numbered = "；".join(f"{n}.{one}" for n, one in enumerate(options, 1))
        if menu.span.line == span.line:
            yield from _each(span.between(span.column, line.span.end), [numbered], 0.4)


def _defined(site: Site) -> Candidates:
    if line := site.line:
        name = fold(site.span.text).upper()
        end = line.part(len(line.text.rstrip("。:")), len(line.text))
        edit = before(end, f"（{name}为你已损失的体力值）")
        yield Candidate(0.7, (edit,), f"说明{name}是多少，例如")


def _added(site: Site) -> Candidates:
    """The field that the message names, with an example for its value."""
    if (line := site.line) is None:
        return
    top = site.path_to(line)[0]
    indent = top.children[0].indent if top.children else top.indent + layout.STEP
    values = EXAMPLES | {"效果": "摸一张牌", "目标": "一名敌军"}
    for key, value in values.items():
        if key in site.diagnostic.message:
            above = site.lines[-1] if key == "效果" else top
            end = above.span.between(1, len(above.span.file.lines[above.span.line - 1]) + 1)
            yield Candidate(0.7, (after(end, f"\n{indent}{key}：{value}"),), "加上一行，例如")
    if not top.children or line is top:
        yield Candidate(0.9, (after(line.span, " 名字"),), "给它起个名字")


def _filled(site: Site) -> Candidates:
    if site.line and (later := site.lines[site.lines.index(site.line) + 1 :]):
        yield from layout.reindent(site, later[0])


def _limit_first(site: Site) -> Candidates:
    """次数 written after the sentence, or on the last line, as some cards print it."""
    if site.line and any(one.span == site.span for one in site.phrases("limit")):
        lines = [one for one in site.phrases("clauses") if one.span.column < site.span.column]
        openings = [part for one in lines or site.phrases("clauses") for part in one.parts if part]
        first = next(one for one in openings if not re.fullmatch("..技|[，,。]", one.span.text))
        if first.span != site.span:
            edits = (before(first.span, f"{site.span.text}，"), removal(site.span))
            yield Candidate(0.3, edits, "把次数移到前面")


def _sourced(site: Site) -> Candidates:
    for verb in site.phrases("gain"):
        if verb.node(0).span == site.span:
            yield from _each(verb.span, [f"摸{site.span.text}"], 0.6)
    yield from _prefixed(site.span, ("其", "一名敌军的", "牌堆里的", "弃牌堆里的"))
    yield from _each(site.span, ("任意张", "牌堆里的"), 0.8)


def _valued(site: Site) -> Candidates:
    key = site.line.text.partition(":")[0].strip() if site.line else ""
    yield from _each(site.span, [EXAMPLES[key]] if key in EXAMPLES else ("火焰", "雷电", "至多三"))
    yield Candidate(0.8, (after(site.span, "的体力值"),), guesses=("数量",))


def _checked(site: Site) -> Candidates:
    if site.line is site.lines[0] and len(site.lines) > 1:
        last = site.lines[-1]
        if (reading := site.parsed.readings.get(last.span.line)) and reading.pieces:
            edit = after(last.span, f"\n{last.indent}应有：{reading.pieces[0]}未死亡")
            yield Candidate(0.7, (edit,), "写出应有的结果，例如")
    for holder in site.words("holder")[-1:]:
        yield from _each(holder.span, ["手牌"])


def _removed(site: Site) -> Candidates:
    if (line := site.line) and not line.children and line.span == site.span:
        yield Candidate(0.7, (Edit(line.span.between(1, line.span.end), ""),), "删掉这一行")


def _moved(site: Site) -> Candidates:
    return layout.reindent(site, site.line)


_REMEDIES: dict[str, tuple[Callable[[Site], Candidates], ...]] = {
    "syntax": (_reworded, _joined_to_health, _headed, _relabelled, layout.break_line),
    "indent": (_moved, layout.lay_out_afresh, layout.open_up),
    "mixed-indent": (layout.untab, _moved),
    "misplaced": (_moved, _placed, _obliged, layout.lay_out_afresh, layout.open_up),
    "empty": (_filled, _limit_first, layout.break_line, layout.lay_out_afresh),
    "missing": (layout.break_line, _filled, layout.lay_out_afresh, _added),
    "bad-name": (layout.break_line,),
    "duplicate": (_removed,),
    "no-timing": (_moved, layout.open_up, _timed),
    "bad-timing": (_retimed,),
    "no-referent": (_referred, _moved),
    "ambiguous": (_told_apart,),
    "not-one": (_counted,),
    "undefined": (_defined,),
    "bad-cards": (_sourced,),
    "bad-test": (_checked,),
    **dict.fromkeys(("bad-number", "bad-value", "wrong-kind"), (_valued, layout.break_line)),
    **dict.fromkeys(
        ("unknown-card", "unknown-skill", "unknown-general", "unknown-name"), (_renamed,)
    ),
}
