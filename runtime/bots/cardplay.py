"""Scores the options that are cards: to use, to answer with, to give up and to take."""

from collections.abc import Callable
from math import inf

from sgc.runtime.bots.bindings import Bindings, bindings_of
from sgc.runtime.bots.leaving import retreating
from sgc.runtime.bots.ratings import BOOSTING, LAST, stage_of
from sgc.runtime.bots.valuation import Valuation
from sgc.runtime.model.decisions import Act, CardView, Option
from sgc.runtime.model.terms import Category
from sgc.runtime.outlook import BY_RANK, PER_CARD, Good, Outlook, guessed
from sgc.runtime.views.player import Decision
from sgc.runtime.views.sight import Occasion, Prospect

Score = Callable[[Option], float]
_RECAST, _RECASTING = Act.RECAST, LAST + 1
# The table may have changed by the time that a card is used.
_MOST_NOW = 5


def aiming(table: Valuation, user: int) -> Score:
    card, outlook = table.memory.using, table.sight.aiming()

    def score(option: Option) -> float:
        target = option.piece or 0
        if card is None or not table.content.cards[card.name].usages:
            return table.worth(outlook, Bindings(user, None, target))
        if not table.affected(card, user, [target]):
            return 0
        return table.aimed(card, outlook, user, target)

    return score


def skill_worth(table: Valuation, option: Option, occasion: Occasion | None) -> float:
    you, outlook = table.sight.ability(option)
    if not outlook:
        return 0.1
    is_reaction = occasion is not None
    if not is_reaction and you != option.piece:
        occasion = Occasion(option.piece, None)
    return table.worth(outlook, Bindings(you, occasion, is_at_hand=is_reaction))


def play(table: Valuation, user: int, options: list[Option]) -> Option | None:
    """The best thing to do of the earliest stage that has anything worth doing."""
    stages: dict[int, dict[object, Option]] = {}
    key: object
    for option in options:
        if option.card is None:
            stage, key = stage_of(table.sight.ability(option)[1]), (option.name, option.number)
        elif option.act is _RECAST:
            stage, key = _RECASTING, (option.card.name, None)
        else:
            name = option.card.name
            stage = table.cards[name].stage
            # Two cards of one name differ only if one would pass some of its targets by.
            key = (name, None if table.guarded.isdisjoint(option.targets) else option.card.suit)
        stages.setdefault(stage, {}).setdefault(key, option)
    for stage in sorted(stages):
        if stage == BOOSTING:
            cards = ((one.card, one.targets) for one in options if one.act is not _RECAST)
            table.usable = {x.name for x, at in cards if x and table.threatens(x, user, at)}
        best, most = None, -inf
        for option in stages[stage].values():
            worth = _playing(table, user, option)
            if worth > 0.01 and (urge := worth + _precedence(table, option)) > most:
                best, most = option, urge
        if best:
            return best
    return _emptying(table, user, options) if table.content.board else None


def _emptying(table: Valuation, user: int, options: list[Option]) -> Option | None:
    """Only a piece with no hand may retreat, so one that wants to throws its last cards away."""
    piece = table[user]
    cards = [one for one in options if one.card]
    if (
        not (cards and piece.hand_size)
        or piece.hand_size > len(cards) + 1
        or (gain := retreating(table, piece)) <= 0
    ):
        return None
    worth, best = max((_playing(table, user, one), place) for place, one in enumerate(cards))
    return cards[best] if worth + table.w.emptying * gain / piece.hand_size > 0 else None


def _precedence(table: Valuation, option: Option) -> float:
    if option.card is None:
        return 0
    rating, w = table.cards[option.card.name], table.w
    return w.first_if_escapable * rating.is_escapable + w.first_if_feeding * rating.feeds


def _playing(table: Valuation, user: int, option: Option) -> float:
    if option.card is None:
        return skill_worth(table, option, None)
    name = option.card.name
    rating = table.cards[name]
    if option.act is _RECAST:
        return 1 - table.keep(name, table[user])
    losing = table.losing(user, option.card, is_discarded=False)
    if table.prices[name].worn:
        return table.worn(name) - _replaced(table, user, name) + losing
    targets = table.affected(option.card, user, option.targets)
    if option.targets and not targets:
        return losing
    worth = losing + table.using(option.card, user, targets) - table.least_aimed * rating.is_aimed
    piece = table[user]
    if rating.rescues and rating.stage == BOOSTING and piece.hp + piece.cover < 2:
        return worth - table.prices[name].keep
    # A card that would only be discarded need not wait for a better moment.
    return worth - table.w.patience * (piece.hand_size <= piece.hp)


def _replaced(table: Valuation, user: int, name: str) -> float:
    kinds = table.content.cards
    return sum(
        table.worn(one.name) - table.losing(user, one, is_discarded=False)
        for one in table.worn_by(table[user])
        if kinds[one.name].category == kinds[name].category
    )


def _bargain(table: Valuation, prospect: Prospect) -> tuple[float, bool]:
    """What each card given up brings, and whether every further card brings as much."""
    bound, outlook = bindings_of(prospect), prospect.outlooks[0]
    count, each = 1.0, False
    if outlook and outlook[0][1] in (Good.CARDS, Good.EDGE) and outlook[0][2] < 0:
        count, each, outlook = -outlook[0][2], outlook[0][3] == PER_CARD, outlook[1:]
    gain = table.worth(outlook, bound) - table.worth(prospect.outlooks[-1], bound)
    return gain / max(count, 1), each


def answering(table: Valuation, decision: Decision) -> Score:
    user, sight, memory = table[decision.piece or 0], table.sight, table.memory
    occasion = sight.occasion()
    prospect = None if occasion else sight.prospect()
    if occasion and not occasion.card and sight.current == user.number:
        memory.too_late = user.number
    # With no prospect it is a duel, which whoever stops loses.
    gain = _bargain(table, prospect)[0] if prospect else 0 if occasion else 2

    def worth(name: str, targets: tuple[int, ...], only: int = 0) -> float:
        if occasion is None:
            if not (targets and name):
                return gain
            return gain + 0.1 * table.using(CardView(name, "", None), user.number, targets)
        answers = table.cards[name].answers if name else (_any_answer(occasion),)
        bound = Bindings(user.number, occasion, targets[0] if targets else None)
        return max((table.worth(_narrowed(one, only), bound) for one in answers), default=0)

    def price(name: str) -> float:
        return table.w.now_or_never * table.keep(name, user)

    by_name: dict[str, float] = {}

    def score(option: Option) -> float:
        if option.card in memory.answered and memory.too_late is not None and user.hp > 0:
            # It has come back, and using it again would only go round in a circle.
            return -1
        if option.card:
            name = option.card.name
            if memory.too_late is not None and (only := sight.only_option(option)):
                return worth(name, option.targets, only) - price(name)
            if name not in by_name:
                by_name[name] = worth(name, option.targets) - price(name)
            return by_name[name]
        you, outlook = sight.ability(option)
        made = next((str(stake[3]) for stake in outlook if stake[1] == Good.USE), "")
        cost = table.worth(tuple(stake for stake in outlook if stake[1] != Good.USE), Bindings(you))
        subject = (occasion.subject,) if occasion and occasion.subject is not None else ()
        return worth(made, subject) + cost

    return score


def _narrowed(outlook: Outlook, only: int) -> Outlook:
    """The outlook of a card that may take only that option, if any is named."""
    if not only:
        return outlook
    return tuple(
        (who, good, amount, detail[only - 1 : only] or detail if good == Good.CHOICE else detail)
        for who, good, amount, detail in outlook
    )


def _any_answer(occasion: Occasion) -> Outlook:
    """What a card of the user's choice would do: stop a card, or else help the subject."""
    return (("you", Good.UNDO, 1, ""),) if occasion.card else (("subject", Good.HEALTH, 1, ""),)


def choosing(table: Valuation, decision: Decision) -> Score:
    sight, chooser, memory = table.sight, table[decision.piece or 0], table.memory
    prospect = None if memory.converting else sight.prospect()
    if prospect and any(stake[1] == Good.REJUDGE for stake in prospect.outlooks[0]):
        return lambda one: table.judging(one.card) - held(table, one)
    first = guessed(prospect.outlooks[0])[:1] if prospect else ()
    if prospect and first and first[0][3] == BY_RANK:
        way = -1 if _is_better_lost(table, prospect, chooser.number) else 1
        return lambda one: way * (one.card.rank or 0) - 3 * held(table, one) if one.card else 0
    price = 0.0
    if (
        prospect
        and decision.options[-1].act is Act.PASS
        and first
        and first[0][2] < 0
        and first[0][1] != Good.HEALTH
    ):
        price, each = _bargain(table, prospect)
        if memory.prospect == prospect and not each:
            price = 0
    elif decision.intent < 0 and decision.source and not memory.converting:
        # An exchange, which is worth a card that is below the average.
        price = 0.85

    def score(option: Option) -> float:
        worth = held(table, option)
        if option.piece is None:
            return worth if decision.intent >= 0 else price - worth
        if table[option.piece].side != chooser.side:
            return price + worth
        return abs(worth) if decision.intent > 0 else price - worth

    return score


def _is_better_lost(table: Valuation, prospect: Prospect, party: int) -> bool:
    bound, outlook = bindings_of(prospect), prospect.outlooks[0]
    won, lost = (table.worth(outlook, bound._replace(outcome=(party, x))) for x in (True, False))
    return lost > won


def held(table: Valuation, option: Option) -> float:
    """What the card is worth to whoever has it, or would have it."""
    if (worth := table.memory.worths.get(option)) is None:
        worth = _held(table, option)
        if option.piece is not None and (losing := table.losing(option.piece, option.card)):
            worth -= losing if table[option.piece].side == table.side else -losing
        table.memory.worths[option] = worth
    return worth


def _held(table: Valuation, option: Option) -> float:
    if option.card is None:
        return 1
    name = option.card.name
    price = table.prices[name]
    if option.piece is None:
        is_random_event = table.content.cards[name].category == Category.EVENT
        return 0 if is_random_event else price.keep
    if option.card in table.laid(option.piece):
        return price.worn or -1.5
    worth = table.keep_card(option.card, table[option.piece])
    if table.cards[name].free and not price.worn and table.sight.controls(option.piece):
        targets = table.affected(option.card, option.piece, table.sight.fighters())
        others = [one for one in targets if one != option.piece]
        now = table.using(option.card, option.piece, others, 1) if others else 0
        worth *= 1 + table.w.keep_now * min(max(now, 0), _MOST_NOW)
    return worth


def declaring(table: Valuation, decision: Decision) -> Score:
    user, targets = decision.piece or 0, table.sight.fighters()
    return lambda option: table.using(option.card, user, targets, 1) if option.card else 0
