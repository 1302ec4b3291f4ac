"""What the words of a clause can refer to, given the clauses before it."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from sgc.compiler.check.world import World
from sgc.compiler.diagnostics import Fault, Report
from sgc.compiler.ir import Subject
from sgc.compiler.source import Span
from sgc.compiler.syntax.tree import (
    Define,
    GeneralDef,
    MapRuleDef,
    Part,
    Phrase,
    Printed,
    Timing,
    Word,
)
from sgc.compiler.vocabulary.terms import (
    NONE,
    TRUE,
    YOU,
    Term,
    Var,
)
from sgc.runtime.model.terms import Deed, Period, Tag


class Mention(NamedTuple):
    """A piece or some cards that an earlier clause named."""

    label: str
    term: Term
    # `term` is a list of pieces, or stands for more than one card.
    plural: bool = False
    # The judgement or 拼点 that produced the cards, which must hold them if they are taken.
    origin: Var | None = None
    # As a subject, the words that introduced it. None for 你.
    words: Part = None
    # For a piece, the clause that named it last, and the pronoun if that was how.
    clause: object = None
    called: str = ""
    # For cards, who handled them.
    doer: Term | None = None


class Happening(NamedTuple):
    """An event that the clauses are part of."""

    timings: tuple[tuple[Deed, str], ...]
    event: Term
    phase: str = ""
    written: Timing | None = None


@dataclass
class Keyed:
    """A limit such as 每名角色限一次, waiting for the first choice that it can count."""

    key: Word
    tally: Term
    taken: bool = False
    # Whether any key is still unused, where that can be told before the effect begins.
    is_left: Term = TRUE

    def take(self, *keys: str) -> Term | None:
        if self.taken or self.key.text not in keys:
            return None
        self.taken = True
        return self.tally


@dataclass
class Recovery:
    """Lets the check go on after a mistake, without reporting what merely follows from it."""

    report: Report = field(default_factory=Report)
    # A clause has been passed over, and it may have named what a later one refers to.
    has_gap: bool = False

    @contextmanager
    def catching(self, after_gap: tuple[str, ...] = ("no-referent",)) -> Iterator[None]:
        try:
            yield
        except Fault as fault:
            if not (self.has_gap and fault.diagnostic.code in after_gap):
                self.report.add(fault.diagnostic)
            self.has_gap = True


YOURSELF = Mention("你", YOU)
# The name of the pieces that a 若有……的角色 has just spoken of.
DESCRIBED = "described pieces"
# Likewise, the cards of a 若你有……牌.
DESCRIBED_CARDS = "described cards"
# The one of several pieces that is doing a run of steps.
IN_TURN = "in turn"
# The pieces that are acting one by one.
CROWD = "crowd"
# What each reference needs before it, for the message when that is missing.
NEEDS = {
    "target": "只能用在牌的效果里，或有目标的时机里，如“当你使用【杀】指定目标后”",
    "source": "只能用在伤害、濒死或死亡的时机里，如“当你受到伤害后”",
    "amount": "只能用在伤害的时机里，如“当你受到伤害后”",
    "timing card": "只能用在使用或打出牌的时机里",
    "user": "只能用在使用牌的时机里，如“当你成为【杀】的目标后”",
    "damage": "只能用在伤害的时机里，如“当你受到伤害时”",
    "recovery": "只能用在“回复体力”的时机里",
    "many": "前面要先有一个带数量的动作，如“弃置任意张牌”",
    "hp recovered": "前面要先有“回复体力”这样的动作",
    "hp lost": "前面要先有“失去体力”这样的动作",
    "marks removed": "前面要先有“移去标记”这样的动作",
    "declared": "前面要先有“选择一种花色”这样的动作",
    "use": "只能用在使用牌的时机里，如“当你使用【杀】时”",
    "answer": "只能用在响应的时机里，如“当你响应其他角色使用的牌后”",
    "equipment": "只能用在装备牌里",
    "judgement": "前面要先有“进行判定”",
    "shown": "前面要先有“展示”",
    "contest": "前面要先有“拼点”或“轮流打出”",
    "dying": "只能用在濒死的时机里，如“当一名角色进入濒死时”",
    "dead": "只能用在死亡的时机里，如“当一名角色死亡时”",
    "judging": "只能用在判定的时机里",
    "cell": "前面要先有“选择一个格子”“放置标记”这样的动作，或者“进入……”这样的时机",
    "origin": "只能用在移动、进入或离开的时机里",
    "tokens": "前面要先有“在……上放置一枚……”",
    "guess": "前面要先有“猜测”",
    "terrain": "只能写在“地形”里；别处请写出是哪些格子",
    "done": "前面要先有一个动作",
}
_REACH = "一句话只能提到它上面、同一层或更外层的句子里的东西。"


@dataclass
class Scope:
    world: World
    definitions: dict[str, Define] = field(default_factory=dict)
    recovery: Recovery = field(default_factory=Recovery)
    # Says of a skill or card that it has nothing to lend.
    on_paper: Callable[[Printed], object] = field(default=lambda _: False)
    # The candidates for 其, and for 此牌 and 这些牌.
    pieces: list[Mention] = field(default_factory=list)
    cards: list[Mention] = field(default_factory=list)
    # What has a name of its own: the keys of `NEEDS`, 代号 such as A, and X once it is fixed.
    named: dict[str, Mention] = field(default_factory=dict)
    happenings: tuple[Happening, ...] = ()
    # False at a timing of the map, when there is no encounter to act in.
    in_fight: bool = True
    # The general whose skill this is, and the skill's tags.
    general: GeneralDef | None = None
    tags: tuple[str, ...] = ()
    # The terrain or rule of the map, if it is no skill.
    rule: MapRuleDef | None = None
    keyed: Keyed | None = None
    # The ordinal of each limit, by its place. One table serves a whole skill or card.
    limits: dict[tuple[int, int], int] = field(default_factory=dict)
    # The origins whose cards a later clause takes, and the shares that it reads. One set, likewise.
    held: set[Var] = field(default_factory=set)
    # For each loop's piece and group, a key that loops over the same pieces share. One table.
    crowds: dict[Term, object] = field(default_factory=dict)
    # By what a loop handled in all and by that key, where each piece's part is kept. One table.
    shares: dict[tuple[Term, object], Var] = field(default_factory=dict)
    # What has to hold for any ability lowered here to work: 直到… has not come yet.
    provided: Term = TRUE
    # The skills and equipment whose clauses are being lowered in place of a 视为.
    borrowed: tuple[object, ...] = ()
    # Phrases whose value was fixed when the ability that they are in was granted.
    fixed: dict[Phrase, Term] = field(default_factory=dict)
    # Under 本回合 and the like, for an action that can last.
    duration: Term = NONE
    # Other things may be done between this block's offer and itself, as under 选择两项.
    comes_later: bool = False
    # Under 若其中有【杀】: the cards named last before it, and those of them that it singles out.
    singled: tuple[list[Mention], Mention] | None = None
    # These are the clauses of an effect, and of one that has a 重复此流程.
    in_effect: bool = False
    repeats: bool = False
    # The one clause of an option. If that is a 若, what is under it has to be possible.
    whole_option: object = None
    # The subject of a step that names none.
    subject: Mention = YOURSELF
    # The last step's line, subject and doer, which a comma or 并 carries on.
    last: tuple[int, Mention, Mention] = (0, YOURSELF, YOURSELF)
    # The verbs lowered so far in this ability, in any branch. One list.
    verbs: list[str] = field(default_factory=list)
    # Known by identity: the pieces that one step or timing names all have the same.
    clause: object = field(default_factory=object)

    @property
    def is_on_the_map(self) -> bool:
        """Whether 你 is outside any fight, so that there are no seats to count distance by."""
        return not self.in_fight or Tag.MAP in self.tags or self.rule is not None

    def period(self, name: str) -> str:
        """With no encounter, the only turn that there is is the strategic one."""
        return Period.STRATEGIC_TURN.value if name == Period.TURN and not self.in_fight else name

    def child(self) -> Scope:
        """What is named inside a branch is not known after it, since it may not have run."""
        # It is made for every clause, and `replace` takes five times as long.
        inner = object.__new__(Scope)
        vars(inner).update(vars(self), comes_later=False, clause=object())
        inner.pieces, inner.cards, inner.named = [*self.pieces], [*self.cards], {**self.named}
        return inner

    def lookup(self, key: str, span: Span) -> Mention:
        if key not in self.named:
            raise Fault(span, "no-referent", f"“{span.text}”{NEEDS[key]}。", _REACH)
        return self.named[key]

    def that_piece(self, span: Span, besides: Term | None = None, only: bool = False) -> Mention:
        """The piece named last, if its clause named no rival; or, with `only`, if none did.

        `besides` is a piece that the sense rules out, if there is any other.
        """
        implied = [self.named["implied piece"]] if "implied piece" in self.named else []
        found = [one for one in self.pieces if one.term != besides]
        if not (found := found or (besides and implied) or self.pieces or implied):
            hint = "先写出一名角色，如“令一名敌军……”；指自己则写“你”。"
            raise Fault(span, "no-referent", f"“{span.text}”之前没有提到别的角色。", hint)
        last = found[-1].clause
        latest = [one for one in found if one.clause is last]
        # A pronoun keeps to its piece. Inside a clause, the piece just named may be its own or not.
        kept = [one for one in latest if one.called == span.text]
        if not only and (kept or last is not self.clause):
            found = kept or latest
        if len(found) > 1:
            raise self._ambiguous(span, [one.label for one in found])
        return found[0]

    def _ambiguous(self, span: Span, labels: list[str]) -> Fault:
        unnamed = (one for one in labels if "名" in one[:4] and one[-1] not in "ABCD")
        hint = "直接写它的代号或称呼，如“A”“伤害来源”。"
        if chosen := next(unnamed, None):
            letter = next((one for one in "ABCD" if one not in self.named), "D")
            hint = f"给要指的角色加上代号，如“{chosen}{letter}”，再用“{letter}”来指它。"
        options = "，也可能指".join(f"“{label}”" for label in labels)
        return Fault(span, "ambiguous", f"“{span.text}”可能指{options}。", hint)

    def as_subject(self, piece: Mention) -> Subject:
        return Subject(piece.words, [one.term for one in self.pieces] == [piece.term])

    def mention(self, piece: Mention, alias: str | None = None) -> None:
        self.pieces.append(piece._replace(clause=self.clause, called=""))
        if isinstance(piece.term, Var):
            self.named.pop(DESCRIBED, None)
        if alias:
            self.named[alias] = piece

    def recall(self, term: Term, called: str | None = None) -> None:
        """A piece that has been named before becomes the one named last."""
        if found := next((one for one in self.pieces if one.term == term), None):
            self.pieces.remove(found)
            called = found.called if called is None else called
            self.pieces.append(found._replace(clause=self.clause, called=called))
