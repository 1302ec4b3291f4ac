"""What a piece may do at one moment of its 出牌阶段."""

from collections.abc import Callable

from sgc.runtime.engine import modifiers, triggers
from sgc.runtime.model.cards import Card, Cards
from sgc.runtime.model.content import CONVERSIONS, always
from sgc.runtime.model.decisions import Option
from sgc.runtime.model.pieces import Piece
from sgc.runtime.model.terms import EQUIPMENT, Deed, Moment, Phase, Stat, Way
from sgc.runtime.rules import bans, offers, requests, targeting

# A card of the hand with its plan; or a card; or what makes one, or does the whole of its work.
Choice = tuple[Card, targeting.Plan] | Cards | Callable[[], Cards | None]
_USE, _PLAY, _NEEDS = Way.USE, Phase.PLAY, (Deed.NEEDS, Moment.DURING)
# The stats that planning asks about the very card: the user's own, and those of anyone.
_OF_USER = frozenset({Stat.IDENTITY, Stat.SUIT, Stat.BANNED, Stat.EXTRA_USES, Stat.REACH})
_OF_CARDS = _OF_USER | {Stat.UNTARGETABLE, Stat.NO_DISTANCE_LIMIT, Stat.NO_USE_LIMIT}


class Listing:
    """Serves for one whole phase."""

    __slots__ = ("_piece", "_spent", "context")

    def __init__(self, piece: Piece) -> None:
        self._piece, self.context = piece, targeting.UseContext(counted=True)
        # Stands for each card in turn, and says only which it is and of what kind.
        self._spent = Cards()

    def choices(self) -> list[tuple[Option, Choice | None]]:
        piece = self._piece
        found: list[tuple[Option, Choice | None]] = []
        awake, free = piece.game.listeners.awake, piece.game.content.free
        if is_plain(piece):
            self._add_plain_hand(found)
        else:
            found += offers.from_hand(piece, _USE, self._test, free)
        if CONVERSIONS in awake:
            found += offers.converted(piece, _USE, self._test, free)
        if _NEEDS in awake:
            found += requests.needs_at_will(piece, self._test)
        found += offers.recasts(piece)
        if _PLAY in awake:
            found += triggers.actions(piece, _PLAY)
        return found

    def _test(self, card: Cards) -> list[Piece] | None:
        found = targeting.plan(self._piece, card, self.context)
        return None if found is None else found[1]

    def _add_plain_hand(self, found: list[tuple[Option, Choice | None]]) -> None:
        """What `offers.from_hand` and `targeting.plan` come to when no modifier sees the cards."""
        piece, spent = self._piece, self._spent
        game, free = piece.game, piece.game.content.free
        before, game.being_spent = game.being_spent, spent
        try:
            for card in piece.hand.cards:
                if (kind := card.printed) not in free:
                    continue
                spent.all, spent.kind = (card,), kind
                for usage in free[kind]:
                    if usage.applies is not always and not usage.applies(kind, piece, None):
                        continue
                    if kind.category in EQUIPMENT and not bans.has_slot(piece, spent):
                        continue
                    if usage.limits and not targeting.has_uses_left(piece, spent, usage):
                        continue
                    targets = []
                    if usage.targets:
                        reached = usage.targets(kind, piece, None, False)
                        targets = bans.targetable(piece, spent, reached)
                        if len(targets) < (usage.choose[0] if usage.choose else 1):
                            continue
                    option = offers.option(_USE, piece, kind, card.printed_suit, card.rank, targets)
                    found.append((option, (card, (usage, targets))))
                    break
        finally:
            game.being_spent = before


def is_plain(piece: Piece) -> bool:
    """Whether no modifier would be asked about any of the piece's cards."""
    for stat in _OF_CARDS & piece.game.listeners.stats:
        if stat not in _OF_USER or modifiers.bears_on(piece, stat):
            return False
    return True
