"""The options that say who plays in simulated games, which `sim` and `replay` share."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterator, Sequence
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, cast

import click

from sgc.compiler.apps.cli.chinese import Command, WrongCall
from sgc.compiler.apps.cli.content import F, bots_of, general_named
from sgc.compiler.apps.setup import Setup

if TYPE_CHECKING:
    from sgc.compiler.ir import Program
    from sgc.runtime.simulation import Match

_LISTS = ("--pool", "--versus")
_ONE_FOCUS = "--focus 一次只能看一名武将。想让两名武将对阵，请用 --pool 和 --versus。"


class Typed(NamedTuple):
    """A match as it was asked for."""

    bots: str | None = None
    draft: bool = False
    focus: str | None = None
    pool: tuple[str, ...] = ()
    versus: tuple[str, ...] = ()
    paired: bool = False


class TakingLists(Command):
    """Click gives an option one value. `--pool` and `--versus` take all up to the next option."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        spelt: list[str] = []
        option = ""
        for word in args:
            if word.startswith("-"):
                option = word.partition("=")[0]
            elif option in _LISTS and spelt[-1] != option:
                is_path = word.lower().endswith(".sg") or "/" in word or os.sep in word
                spelt += [] if is_path else [option]
            spelt.append(word)
        return super().parse_args(ctx, spelt)


def match_options(command: F) -> F:
    """The command gets `typed`."""

    @click.option(
        "--bots",
        metavar="A,B",
        help="对战的两个机器人，可选 smart 和 random，默认为 smart,smart。"
        "有 --mode 时，第一个轮流操作各个阵营。",
    )
    @click.option("--draft", is_flag=True, help="让机器人自己挑武将，而不是随机分配。")
    @click.option("--focus", multiple=True, metavar="NAME", help="让这名武将每局都上场。")
    @click.option("--pool", multiple=True, metavar="NAME...", help="只用这些卡包、势力或武将。")
    @click.option(
        "--versus", multiple=True, metavar="NAME...", help="让 --pool 对阵这些卡包、势力或武将。"
    )
    @click.option("--paired", is_flag=True, help="每两局用同一副牌，交换位置再打。")
    @wraps(command)
    def with_match(**given: Any) -> int:
        if len(set(given["focus"])) > 1:
            raise WrongCall(_ONE_FOCUS)
        given["focus"] = next(iter(given["focus"]), None)
        typed = Typed(*(given.pop(key) for key in Typed._fields))
        return command(typed=typed._replace(paired=typed.paired or bool(typed.versus)), **given)

    return cast(F, with_match)


def match_of(typed: Typed, program: Program) -> Match:
    from sgc.runtime.simulation import Match

    if typed.versus and typed.draft:
        raise WrongCall("--versus 已经定了各方用谁，不能再加 --draft。")
    focus = None if typed.focus is None else _focus(typed.focus, program)
    pool, versus = _named(typed.pool, program, "--pool"), _named(typed.versus, program, "--versus")
    everyone = [one.source.name for one in program.generals]
    if typed.versus:
        pool = pool or set(everyone)
        if pool == versus:
            raise WrongCall("--versus 的两边是同一批武将，没有可比的。")
        # So one general can be played against its own pack.
        pool, versus = (
            (pool, versus - pool) if len(pool) <= len(versus) else (pool - versus, versus)
        )
    if pool and focus and focus not in versus:
        pool.add(focus)
    sets = (tuple(name for name in everyone if name in one) for one in (pool, versus))
    match = Match(bots_of(typed.bots), typed.draft, focus, next(sets), next(sets), typed.paired)
    if pool:
        _check_enough(match, program)
    return match


def _focus(typed: str, program: Program) -> str:
    from sgc.compiler.syntax.folding import name_key

    groups = _groups(program)
    if len(_split([typed], groups)) > 1:
        raise WrongCall(_ONE_FOCUS)
    for one in program.generals if name_key(typed) not in groups else ():
        if any(name_key(skill.source.name) == name_key(typed) for skill in one.skills):
            raise WrongCall(f"--focus 后面要写武将的名字。〖{typed}〗是{one.source.name}的技能。")
    return general_named(typed, program, "--focus")


def known_in(typed: Typed, program: Program, new: Program) -> Typed:
    """For an old version, which may lack some of what is named, and lies in other folders."""
    groups = _groups(program)

    def known(names: Sequence[str], option: str) -> tuple[str, ...]:
        from sgc.compiler.syntax.folding import name_key

        spelt = (
            each
            for one in _split(names, groups)
            for each in ([one] if groups.get(name_key(one)) else _in_folder(one, new))
        )
        found = tuple(one for one in spelt if groups.get(name_key(one)))
        if names and not found:
            raise WrongCall(f"旧版里没有 {option} 所指的武将，无从对比。")
        return found

    return typed._replace(pool=known(typed.pool, "--pool"), versus=known(typed.versus, "--versus"))


def names_of_sets(typed: Typed) -> tuple[str, str]:
    """What the designer called the two sides of `--versus`."""
    return "、".join(typed.pool) or "其余武将", "、".join(typed.versus)


def _groups(program: Program) -> dict[str, set[str]]:
    """The generals that each name stands for, by its key."""
    from sgc.compiler.syntax.folding import name_key

    groups: dict[str, set[str]] = {}
    for name, general in _names(program):
        groups.setdefault(name_key(name), set()).update(general)
    return groups


def _names(program: Program) -> Iterator[tuple[str, list[str]]]:
    for name, pack in program.packs.items():
        members = [one.source.name for one in program.generals if one.pack == name]
        yield from ((name, members), (pack.title, members))
    for one in program.generals:
        yield from ((name, [one.source.name]) for name in (*one.source.factions, one.source.name))


def _in_folder(typed: str, program: Program) -> list[str]:
    """To its designer a folder is a pack, whether or not it declares itself one."""
    if not (typed and Path(typed).is_dir()):
        return []
    folder, sources = Path(typed).resolve(), (one.source for one in program.generals)
    return [one.name for one in sources if folder in Path(one.span.file.path).resolve().parents]


def _split(typed: Sequence[str], groups: dict[str, set[str]]) -> list[str]:
    from sgc.compiler.syntax.folding import name_key

    parts = ([one] if name_key(one) in groups else re.split("[,，、]", one) for one in typed)
    return [name.strip() for some in parts for name in some if name.strip()]


def _named(typed: Sequence[str], program: Program, option: str) -> set[str]:
    from sgc.compiler.syntax.folding import name_key

    groups, found = _groups(program), set[str]()
    for name in _split(typed, groups) or typed:
        if not (members := groups.get(name_key(name)) or _in_folder(name, program)):
            raise WrongCall(f"{option}：{_why_nobody(name, program)}")
        found.update(members)
    return found


def _why_nobody(typed: str, program: Program) -> str:
    from sgc.compiler.likeness import nearest
    from sgc.compiler.syntax.folding import name_key

    game = program.mode.name if program.mode else "地图模式"
    for name, why in program.left_out.items():
        if name_key(name) == name_key(typed):
            return f"{name}不能参加{game}：{why}。"
    if name_key(typed) in _groups(program):
        return f"卡包“{typed}”里没有能参加{game}的武将。"
    missing = f"{game}里没有叫“{typed}”的卡包、势力或武将。"
    if typed and Path(typed).exists():
        return f"{missing}如果它是路径，请写在所有选项的前面。"
    names = dict.fromkeys(name for name, members in _names(program) if members)
    if guesses := nearest(typed, names):
        return f"{missing}是不是“{guesses[0][1]}”？"
    packs = "、".join(name for name in program.packs if name in names)
    factions = dict.fromkeys(name for one in program.generals for name in one.source.factions)
    return f"{missing}卡包有 {packs}；势力有{'、'.join(factions)}。"


def _check_enough(match: Match, program: Program) -> None:
    """Better to be told now than by every game."""
    from sgc.compiler.backends.python.loader import load
    from sgc.runtime.errors import ContentError
    from sgc.runtime.modes.seated.picking import too_few
    from sgc.runtime.simulation import lineup_of

    if not program.is_playable:
        return
    content = load(program)
    if match.versus:
        try:
            lineup_of(content, match, 0)
        except ContentError as error:
            raise WrongCall(f"--versus：{error}") from None
    elif program.mode:
        if len(match.pool) < program.mode.players:
            raise WrongCall(f"--pool：{too_few(len(match.pool), program.mode.players)}")
    else:
        lords = [name for name, one in content.generals.items() if one.can_lead]
        if (count := len({*lords} & {*match.pool})) < 2:
            more = "、".join([name for name in lords if name not in match.pool][:5])
            hint = f"可以加上：{more}。" * bool(more)
            raise WrongCall(f"--pool：双方各要一名有主公技的武将，这里只有 {count} 名。{hint}")


def replay_command(
    paths: Sequence[str], setup: Setup, typed: Typed, match: Match
) -> Callable[[int], str]:
    from sgc.runtime.simulation import DEFAULT_BOTS

    options = ["--bots", ",".join(match.bots)] * (match.bots != DEFAULT_BOTS)
    options += ["--draft"] * match.draft
    options += ["--focus", _quoted(match.focus)] if match.focus else []
    for option, names in zip(_LISTS, (typed.pool, typed.versus), strict=True):
        options += [word for name in names for word in (option, _quoted(name))]
    options += ["--paired"] * (match.paired and not match.versus)
    options += map(_quoted, setup.arguments)
    return lambda seed: " ".join(["sgc replay", *map(_quoted, paths), f"--seed {seed}", *options])


def _quoted(word: str) -> str:
    from shlex import quote

    if all(char.isalnum() or char in f"._-:/{os.sep}" for char in word):
        return word
    return f'"{word}"' if os.name == "nt" else quote(word)
