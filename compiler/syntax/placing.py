"""Puts each clause of a line in its place, with the subject and duration that it is given."""

from collections import deque
from dataclasses import replace

from sgc.compiler.syntax import (
    afterthoughts,
    durations,
    menus,
    parts,
    shorthand,
    subjects,
    timings,
)
from sgc.compiler.syntax.nesting import Nest
from sgc.compiler.syntax.sentences import STOPS
from sgc.compiler.syntax.tree import (
    Clause,
    Define,
    During,
    Lasting,
    Limit,
    May,
    Opener,
    Part,
    Phrase,
    Standing,
    Step,
    When,
)


class Placer:
    def __init__(self, clauses: list[Clause], phrase: Phrase) -> None:
        self.nest = Nest(clauses, phrase.span)
        self.latest: Clause | None = None
        # A 选择一项 that has no options yet.
        self.menu: Step | None = None
        # Something on the line is done, so it is more than a heading.
        self.acts = False
        self._todo = deque(shorthand.spelt_out([p for p in phrase.parts if isinstance(p, Phrase)]))
        self._joint = ""
        # The list that holds the latest clause, which may be under a duration of its own.
        self._beside = clauses
        # The subject of the next clause, where the checker would take it for another.
        self._handed: Part = None

    def _clause(self, clause: Clause, part: Phrase) -> None:
        nest = self.nest
        if isinstance(clause, Step) and not clause.echoes:
            afterthoughts.end_conversion(nest)
        if part.name == "granting" and subjects.has_choice(chosen := part.parts[0]):
            self._append(Step(part.span, None, None, Phrase("pick", (chosen,), part.span)))
        clause = self._with_subject(clause)
        if timed := durations.split(clause):
            self._timed(timed)
        elif isinstance(clause, When) and timings.preface(clause):
            self._prefaced(clause)
        elif isinstance(clause, Lasting) and self._offers_conversion():
            self._lasting_offer(clause)
        elif isinstance(clause, Standing) and self._is_beside():
            # It shares a duration that only the modifier before has.
            self._beside.append(clause)
            self._note(clause)
        else:
            self._end_lasting(clause)
            is_order = isinstance(clause, Standing) and len(part.parts) > 1
            for one in subjects.chosen_first(clause) if is_order else [clause]:
                self._append(one)
        if part.name == "granting":
            nest.top.is_list = True
            nest.top.subject = nest.top.doer = subjects.again(part.parts[0]) or nest.top.subject

    def _timed(self, clauses: list[Clause]) -> None:
        """你本回合不能… is 本回合，你不能…, with the duration governing that clause alone."""
        self._end_lasting(clauses[-2])
        for one in clauses:
            self._append(one)
        if not isinstance(clauses[-1], Opener):
            own = self.nest.open.pop()
            self.nest.top.doer = own.doer

    def _offers_conversion(self) -> bool:
        top, following = self.nest.top, [one.parts[-1] for one in [*self._todo][:1] if one.parts]
        is_offered = isinstance(top.opener, May) and not top.body
        return is_offered and any(getattr(verb, "name", "") == "convert" for verb in following)

    def _lasting_offer(self, lasting: Lasting) -> None:
        """你可以于本回合将…当…使用 is 本回合，你可以…, with nothing asked now."""
        self.nest.open.pop()
        for one in (lasting, self.nest.top.body.pop()):
            self._append(one)

    def _prefaced(self, clause: When) -> None:
        """你可以于…时摸牌 is asked when that time comes, of the sentence's own subject."""
        nest, later = self.nest, list[Clause]([clause])
        subject = None if timings.preface(clause)[0] == "你" else self._handed or nest.top.subject
        if isinstance(may := nest.top.opener, May) and not nest.top.body and not may.must:
            nest.open.pop()
            nest.top.body.pop()
            later.append(replace(may, subject=subject))
        self._end_lasting(clause)
        for one in later:
            self._append(one)
        self._handed = subject if len(later) == 1 else None

    def _is_beside(self) -> bool:
        is_joined = self._joint in ("together", "comma")
        return is_joined and isinstance(self.latest, Standing) and not self._is_ended()

    def _is_ended(self) -> bool:
        """Whether the modifiers before have been given their duration from behind."""
        return self._beside[-1:] != [self.latest]

    def _with_subject(self, clause: Clause) -> Clause:
        handed, top = self._handed, self.nest.top
        if isinstance(clause, Standing) and subjects.is_dropped(clause):
            if isinstance(top.opener, During) and not (top.body or self._joint):
                # 其他角色不能…，出牌阶段不能… goes on about the same pieces.
                handed = self.nest.around(len(self.nest) - 1).doer
                self.nest.top.doer = handed
            before = self.latest if self._joint not in STOPS else None
            is_topic = isinstance(self.latest, Standing)
            return subjects.said_of(
                clause, handed or (top.doer if is_topic else top.subject), before
            )
        if isinstance(clause, When) and self._joint not in STOPS and timings.is_next_fight(clause):
            return self._whose_fight(clause)
        is_next = isinstance(top.opener, When) and not top.body
        is_next = is_next and (not self._joint or timings.is_carried(top.opener))
        if isinstance(top.opener, When) and is_next and not timings.preface(top.opener):
            # With no comma after it, a timing's subject is that of the sentence.
            owner = top.opener.timing.subject
            handed = None if parts.is_yours(owner) else subjects.again(owner)
        if self._joint == "comma" and subjects.goes_on_for_doer(self.latest, clause):
            handed = top.doer
        if not isinstance(clause, Step | May) or clause.subject or handed is None:
            return clause
        if isinstance(self.latest, Standing) and subjects.is_a_kind(handed):
            return clause
        is_carried = isinstance(self.latest, Step) and self._joint == "together"
        if isinstance(clause, Step) and (is_carried or clause.span.text[0] == "令"):
            return clause
        return replace(clause, subject=handed)

    def _whose_fight(self, clause: When) -> When:
        """其不能移动，且下一场遭遇战开始时… is about that piece's next one."""
        latest, top = self.latest, self.nest.top
        piece = subjects.holder(latest) if isinstance(latest, Standing) else top.doer
        if (
            clause.timing.subject
            or not isinstance(latest, Standing | Step)
            or parts.is_yours(piece)
        ):
            return clause
        return replace(clause, timing=replace(clause.timing, subject=subjects.again(piece)))

    def _end_lasting(self, clause: Clause) -> None:
        """本回合 governs the standing effects after it, and stops at an action."""
        nest = self.nest
        while isinstance(nest.top.opener, Lasting) and nest.top.body and not nest.top.is_list:
            is_joined = isinstance(clause, When) and self._joint == "together"
            is_joined = is_joined and not timings.is_next_fight(clause)
            if is_joined or isinstance(clause, Standing | Define):
                return
            nest.open.pop()

    def _append(self, clause: Clause, opens: bool = True) -> None:
        top = self.nest.top
        before = top.body[-1] if top.body else None
        if isinstance(clause, Step) and isinstance(before, Step):
            clause.joined = self._joint == "together" or before.verb.name == "instead"
        self._joint, self._beside = "", top.body
        top.body.append(clause)
        self._note(clause)
        if opens and isinstance(clause, Opener):
            self.nest.push(clause, clause.body, self._subject_under(clause))
        elif opens and isinstance(clause, Step) and clause.verb.name in menus.MENUS:
            self.menu = clause

    def _note(self, clause: Clause) -> None:
        """Keeps track of who is being spoken of."""
        top, self.latest = self.nest.top, clause
        if isinstance(clause, Standing):
            top.doer = subjects.holder(clause) or top.subject
        elif isinstance(clause, Step):
            top.subject = subjects.again(clause.subject) or top.subject
            own = top.doer if clause.joined and not clause.subject else top.subject
            top.doer = subjects.again(clause.ordered) or own
        if isinstance(clause, Step | Standing | May):
            self._handed = None
        self.acts |= isinstance(clause, Step | Standing)

    def _subject_under(self, opener: Opener) -> Part:
        if isinstance(opener, When | During | Limit):
            self._handed = None
            return None
        own = subjects.each(opener.subject) if isinstance(opener, May) else None
        return own or self._handed or self.nest.top.subject
