"""What the entries of several domains share."""

from functools import partial

from sgc.compiler.vocabulary.entry import (
    DOER,
    EVENT,
    HARMS,
    Ban,
    ModifierEntry,
    PieceScope,
    TimingEntry,
    Verb,
)
from sgc.compiler.vocabulary.terms import (
    TRUE,
    YOU,
    Call,
    any_of,
    get,
    op,
)
from sgc.runtime.model.terms import Deed, Stat

# A death skill is its dead owner's to carry out.
_IS_THERE = any_of(get.alive(DOER), op.same(DOER, YOU))
free_verb = partial(Verb, scope=PieceScope.AT_HAND, able=_IS_THERE)
change = partial(Verb, impersonal=True, able=TRUE)
BEFORE_DAMAGE = ((Deed.DEALT, "时"), (Deed.DAMAGED, "时"))
ON_RECOVERY = ((Deed.RECOVERED, "时"),)
ON_PHASE = ((Deed.PHASE_STARTS, "时"),)
ON_AIM = ((Deed.AIMED, "时"), (Deed.AIMED_AT, "时"))
timing = TimingEntry


def forbids(act: str, worth: float) -> Ban:
    """The runtime has declared the operation an act."""
    return Ban(Stat.FORBIDDEN, worth, test=op.compare(get.act(EVENT), "为", act), act=act)


def of_verb(verb: Verb) -> TimingEntry:
    """The deed that a verb has declared."""
    assert isinstance(verb.term, Call)
    act, words = verb.term.op, verb.deed.replace("{过}", "")
    return TimingEntry(
        f"did_{verb.name}",
        "",
        verb.deed,
        op.compare(get.act(EVENT), "为", act),
        f"你{words}后",
        f"它做“{words}”这个动作；“时”可以取消，什么也没做成就没有“后”。",
        deeds=(Deed.ACTED,),
        ban=forbids(act, 0.4 if verb.on_doer == HARMS else -0.4),
    )


modifier = ModifierEntry
WHO = "piece@piece"
CHANGE = "sign:operator count"
DEALING = f"{WHO} kinds@own_card other:piece@other nature@nature"
DEALT = "{piece}[使用的{kinds}]|[对{other}]造成的[{nature}]伤害"
