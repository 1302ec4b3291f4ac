"""Judgements, 拼点 and duels.

With `hold`, the cards stay in the 处理区 until the ability ends, for a later clause to take.
"""

from collections.abc import Iterable

from sgc.runtime.engine import modifiers, triggers
from sgc.runtime.engine.asking import choose_cards
from sgc.runtime.model.cards import NO_CARDS, Card, Cards
from sgc.runtime.model.events import CardEvent, Compared, Contest, Query
from sgc.runtime.model.happenings import Happening
from sgc.runtime.model.pieces import Piece
from sgc.runtime.model.state import State
from sgc.runtime.model.terms import RANK_LETTERS, Deed, Moment, Reason, Stat, signed
from sgc.runtime.rules import answering, bans, deck, handling, moving

# Two pieces that can both make cards out of nothing would never stop; nobody wins that.
_LONGEST_DUEL = 500


def judge(piece: Piece, hold: bool = False) -> Cards:
    """With no card left to turn over, the result has no suit, colour or rank."""
    game = piece.game
    # A piece that has just died may still judge for its death skill.
    is_there = piece.alive or (game.frames.stack and piece and game.mode.is_in_play(piece))
    card = _chosen(Deed.JUDGING, piece) or deck.top_cards(piece, 1 if is_there else 0)
    if not card:
        return card
    game.note(Happening.JUDGE, piece, card)
    moving.spend(piece, card, Reason.JUDGE)
    event = CardEvent(piece, _as_judged(piece, card))
    triggers.announce(Deed.JUDGED, Moment.BEFORE, event)
    triggers.emit(Deed.JUDGED, event)
    _put_down(game, event.card, hold)
    return event.card


def _chosen(deed: Deed, piece: Piece) -> Cards:
    """The card, if any, that an ability puts forward for a judgement or 拼点 about to begin."""
    if not (piece.alive and triggers.has_listeners(piece.game, deed)):
        return NO_CARDS
    event = CardEvent(piece, Cards())
    triggers.announce(deed, Moment.BEFORE, event)
    triggers.announce(deed, Moment.DURING, event)
    return Cards(event.card)


def put_forward(cards: Iterable[Card], event: CardEvent) -> bool:
    event.card = Cards(list(cards)[:1])
    return bool(event.card)


def _as_judged(piece: Piece, card: Cards) -> Cards:
    card.set_suit(piece.game.suit(piece, card.all[0]))
    return card


def replace_judgement(
    piece: Piece, cards: Iterable[Card], event: CardEvent, take: bool = False
) -> bool:
    """Plays a card in place of the judgement card, which is discarded or taken."""
    card = Cards(bans.playable(piece, cards)[:1])
    if not card:
        return False
    answering.play(piece, card)
    _rejudge(piece, card, event, take)
    return True


def substitute_judgement(
    piece: Piece, cards: Iterable[Card], event: CardEvent, take: bool = False
) -> bool:
    """As `replace_judgement`, but the card is not 打出."""
    card = Cards(list(cards)[:1])
    if not card:
        return False
    piece.game.note(Happening.REJUDGE, event.piece, card)
    moving.spend(piece, card, Reason.JUDGE)
    _rejudge(piece, card, event, take)
    return True


def _rejudge(piece: Piece, card: Cards, event: CardEvent, take: bool) -> None:
    old, event.card = event.card, _as_judged(event.piece, card)
    if take:
        handling.gain(piece, old)
    moving.sweep(piece.game, old)


def can_contest(piece: Piece, other: Piece, card: Cards | None = None) -> bool:
    has_card = card is not None or bool(piece.hand.cards)
    both_there = piece.fighting and other.fighting and piece is not other
    possible = both_there and has_card and bool(other.hand.cards)
    return possible and not modifiers.holds(Stat.NO_CONTEST, Query(other))


def contest(
    piece: Piece, other: Piece, cards: Iterable[Card] | None = None, hold: bool = False
) -> Contest:
    """Nobody wins a tie, nor against a card that has no rank."""
    game = piece.game
    card = cards if cards is None or isinstance(cards, Cards) else Cards(cards)
    if not can_contest(piece, other, card):
        return Contest()
    # Both choose before either card is seen.
    mine = _stake(piece) if card is None else card
    theirs = _stake(other, taken=mine)
    game.note(Happening.COMPARE, piece, mine, other, theirs)
    outcome = Contest((piece, other), None, {piece: mine, other: theirs})
    sides = [
        Compared(party, shown, False, party is other, outcome, _rank(party, shown))
        for party, shown in outcome.cards.items()
    ]
    moving.spend(piece, mine, Reason.CONTEST)
    moving.spend(other, theirs, Reason.CONTEST)
    for side in sides:
        triggers.emit(Deed.RANK_SHOWN, side)
    for side, rival in zip(sides, sides[::-1], strict=True):
        if _bounded(side.rank) > _bounded(rival.rank):
            side.won, outcome.winner = True, side.piece
    for side in sides:
        triggers.emit(Deed.CONTESTED, side)
    _put_down(game, mine, hold)
    _put_down(game, theirs, hold)
    return outcome


def contest_between(pieces: list[Piece], hold: bool = False) -> Contest:
    return contest(pieces[0], pieces[1], hold=hold) if len(pieces) == 2 else Contest()


def _stake(piece: Piece, taken: Cards | None = None) -> Cards:
    """Both may put forward the top card of the deck, and then the second gets the next one."""
    card = _chosen(Deed.CONTESTING, piece)
    if card and taken and card.all == taken.all:
        card = deck.top_cards(piece, 2).beyond(taken)
    return card or choose_cards(piece, piece.hand.cards, 1, 1, to="contest")


def _rank(piece: Piece, card: Cards) -> float:
    return card.rank + modifiers.total(Stat.CONTEST_RANK, Query(piece, card))


def _bounded(rank: float) -> float:
    """A changed rank stays within A and K, and a missing one stays missing."""
    return 13 if rank > 13 else 1 if rank < 1 else rank


def rank_number(rank: str) -> int:
    return {letter: number for number, letter in RANK_LETTERS.items()}.get(rank) or int(rank)


def set_rank(side: Compared, rank: int) -> bool:
    side.rank = rank
    return True


def change_rank(side: Compared, change: float) -> bool:
    side.rank += signed(change)
    return True


def winner_of(piece: Piece, outcome: Contest) -> Piece:
    return outcome.winner or piece.game.nobody


def duel(piece: Piece, other: Piece, wanted: answering.Wanted) -> Contest:
    """They play cards by turns, `piece` first, and whoever stops loses."""
    if not (piece and other) or piece is other:
        return Contest()
    due, waiting, frame = piece, other, piece.game.frames.stack[-1]
    card = frame.use.card if frame.use else Cards()
    frame.is_duelling, winner = True, None
    for _ in range(_LONGEST_DUEL):
        times = max(modifiers.numbers(Stat.DUEL_ANSWERS, Query(waiting, card)), default=1)
        if not answering.respond(due, wanted, optional=True, times=max(times, 1)):
            winner = waiting
            break
        due, waiting = waiting, due
    frame.is_duelling = False
    return Contest((piece, other), winner)


def _put_down(game: State, cards: Cards, hold: bool) -> None:
    if hold:
        game.frames.stack[-1].held += (cards,)
    else:
        moving.sweep(game, cards)
