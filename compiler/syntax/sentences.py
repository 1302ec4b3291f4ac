"""What a full stop or semicolon ends, by the conventions of printed cards."""

from dataclasses import dataclass
from functools import cached_property

from sgc.compiler.syntax import parts, timings
from sgc.compiler.syntax.nesting import Nest, Option
from sgc.compiler.syntax.references import Thing, brought, needed
from sgc.compiler.syntax.tree import (
    Clause,
    During,
    ForEach,
    ForPieces,
    If,
    Lasting,
    Limit,
    May,
    Phrase,
    Repeat,
    Switch,
    Tagged,
    When,
    Word,
    spoken,
    steps,
    tags_of,
)
from sgc.runtime.model.terms import Tag

STOPS = ("stop", "semicolon", "afterwards")
JOINTS = ("colon", "comma", "together", "regardless", "or_else", *STOPS)
HEADINGS = (
    *("when", "during", "limit", "in_turn", "label", "outcome"),
    *("at_will_or_when", "limit_or_when"),
)
_HEADS = (When, During, Limit)
_LOOPS = (Repeat, ForEach, ForPieces)
# What only one kind of action leaves behind, so that no timing can be meant.
_RESULTS = {Thing.JUDGEMENT, Thing.CONTEST, Thing.ACTION}


def is_offer(clauses: list[Clause]) -> bool:
    """Whether they open with a 可以, under whatever conditions."""
    match spoken(clauses):
        case [May(must=False), *_]:
            return True
        case [If(body=body, orelse=[]) | Limit(body=body)]:
            return is_offer(body)
    return False


@dataclass
class Sentence:
    """The one that comes next, after `joint`."""

    nest: Nest
    joint: str
    parts: list[Phrase]
    # The line is indented under another, so no ability can begin on it.
    is_indented: bool
    # The number of another option is still to come.
    is_mid_menu: bool

    @cached_property
    def _said(self) -> list[Phrase]:
        return [one for one in self.parts if one.name not in (*JOINTS, "aside")]

    @cached_property
    def _needs(self) -> set[Thing]:
        return needed(self._said)

    @cached_property
    def _is_in_effect(self) -> bool:
        return self.nest.has(When) or bool(steps([*self.nest.openers[:1]]))

    def ends(self, base: int) -> int:
        """The place of the outermost opener that it lies outside. `base` is that of its ability."""
        nest = self.nest
        if self._starts_ability():
            return base + self._shares_limit(base)
        is_then = self.joint == "afterwards"
        kinds = (If, *_LOOPS * is_then, *(Option,) * (self.joint != "semicolon"))
        place = nest.nearest(*kinds)
        if place < len(nest) and not self._goes_on(place):
            return place
        return self._end_of_offer(place + 1 if place < len(nest) else 0)

    def _shares_limit(self, base: int) -> bool:
        """每种牌名限一次，当…时，…；当…时，… counts the cards of both."""
        match self.nest.openers[base : base + 2]:
            case [Limit(key=Word()), When(timing=first)] if self._said[0].name == "when":
                is_alike = timings.when(self._said[0]).timing.deed.name == first.deed.name
                return is_alike and self.joint == "semicolon"
        return False

    def _end_of_offer(self, start: int) -> int:
        """A 可以 that does not open its effect ends with its sentence, unless the next needs it."""
        nest = self.nest
        for place in range(start, len(nest)) if self.joint != "semicolon" else ():
            is_later = isinstance(nest.openers[place], May) and steps(nest.before(place))
            if is_later and not self._needs_from(place):
                return place
        return len(nest)

    def _needs_from(self, place: int) -> set[Thing]:
        """What it speaks of that is named under the opener at this place."""
        inside, outside = brought(self.nest.open[place].body), brought(self.nest.before(place))
        return self._needs & (inside - (outside & _RESULTS))

    def _starts_ability(self) -> bool:
        first = self._said[0]
        if first.name in ("when", "during"):
            return not (self._is_in_effect and self._is_later(first))
        if first.name in HEADINGS:
            return True
        if not self.nest:
            return False
        if self.is_indented or self.joint == "afterwards" or self._needs or self.is_mid_menu:
            return False
        if first.name == "if_":
            return self._is_in_effect and self._is_standing(1)
        if first.name == "may":
            is_free = self.joint == "stop" or not self.nest.has(If)
            return is_free and parts.is_yours(first.parts[0]) and self._needs_no_timing(1)
        is_listed = self.joint == "semicolon" and (self.nest.has(Lasting) or not self._is_in_effect)
        return self._is_standing(0) and not is_listed

    def _is_later(self, timing: Phrase) -> bool:
        """Whether a timing is one that the effect before it waits for."""
        if self.joint == "afterwards" or timings.is_delayed(timing):
            return True
        is_stage = timings.is_own_stage(timing)
        needs = self._needs if is_stage else needed(timing.parts[:1])
        return bool(needs & {Thing.PIECE, Thing.CARDS}) or self._is_about_a_cell(timing)

    def _is_about_a_cell(self, timing: Phrase) -> bool:
        return Thing.CELL in needed(timing) & brought(self.nest.root.body)

    def _is_standing(self, index: int) -> bool:
        """Whether that part is a modifier that nothing gives a duration."""
        if [one.name for one in self._said[index : index + 1]] != ["standing"]:
            return False
        is_ended = any(one.name == "trailing" or parts.trails(one) for one in self._said)
        return not (is_ended or parts.has_duration(self._said[index]))

    def _needs_no_timing(self, index: int) -> bool:
        verbs = [one.parts[-1] for one in self._said[index : index + 1] if one.name == "step"]
        is_ended = any(one.name in ("trailing", "lasting") for one in self._said)
        untimed = ("convert", *("skip_phase",) * (self.joint == "stop"))
        return not is_ended and any(getattr(verb, "name", "") in untimed for verb in verbs)

    def _goes_on(self, place: int) -> bool:
        """Whether it stays under an opener that would otherwise end here."""
        opener, needs = self.nest.openers[place], self._needs_from(place)
        if isinstance(opener, Option):
            others = (brought(one) for one in opener.menu.options[:-1])
            return self.is_mid_menu or bool(needs.difference(*others))
        if isinstance(opener, Switch):
            return self.joint != "semicolon" or bool(needs)
        if not isinstance(opener, If):
            return False
        if self.joint == "semicolon":
            return bool(needs & _RESULTS) or (Thing.OUTCOME in needs and self._is_first(place))
        if any(isinstance(one, _HEADS) for one in self.nest.openers[place:]) and not any(
            isinstance(one, _HEADS) for one in self.nest.openers[:place]
        ):
            # The 若 is that of the whole ability, and stands before its timing.
            return not self.is_indented
        return bool(needs) or self._is_precondition(place)

    def _is_first(self, place: int) -> bool:
        return not spoken(self.nest.before(place))

    def _is_precondition(self, place: int) -> bool:
        """A 若 straight after the timing says when the skill can be used, so it governs it all."""
        nest = self.nest
        outer, own = nest.openers[:place], nest.openers[place]
        is_first = self._is_first(place) and not getattr(own, "orelse", None)
        if not is_first or not any(isinstance(one, _HEADS) for one in outer):
            return False
        if [one.name for one in self._said[:2]] == ["if_", "may"] and self.joint == "stop":
            # Another offer on other terms stands beside this one.
            return bool(self._needs - {Thing.PIECE})
        tags = {*tags_of(nest.root.body), *(one.name for one in outer if isinstance(one, Tagged))}
        return is_offer(own.body) or bool(tags & {Tag.AWAKENING, Tag.LIMITED})
