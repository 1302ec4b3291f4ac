"""Taking cards from the deck, and the random events that lie in it."""

from collections.abc import Iterable, Sequence
from itertools import chain, filterfalse, islice

from sgc.runtime.engine import frames, modifiers
from sgc.runtime.engine.acts import act
from sgc.runtime.engine.asking import choose_cards, choose_word
from sgc.runtime.model.cards import IS_EVENT, Card, Cards
from sgc.runtime.model.events import Acted, Event, Query
from sgc.runtime.model.frames import Frame
from sgc.runtime.model.happenings import Happening
from sgc.runtime.model.pieces import Piece
from sgc.runtime.model.requests import Purpose, Request
from sgc.runtime.model.state import State
from sgc.runtime.model.terms import Deed, Phase, Reason, Stat, whole
from sgc.runtime.rules import card_events, moving

TOP, BOTTOM = "牌堆顶", "牌堆底"
_FROM_BOTTOM, _OPENING_HAND = Stat.DRAWS_FROM_BOTTOM, Stat.OPENING_HAND
_DRAW, _DREW, _DRAWN = Reason.DRAW, Deed.DREW, Happening.DRAW


def add_cards(game: State) -> None:
    """Brings the content's deck into the game, and some of its random events."""
    kinds = game.content.cards
    game.add_cards([Card(kinds[name], suit, rank) for name, suit, rank in game.content.deck])
    game.add_cards(list(map(Card, game.dealer.shuffled(game.content.events)[: game.rules.events])))


def top_cards(piece: Piece, count: float, end: str = TOP) -> Cards:
    """The cards at one end as any effect but a draw finds them, passing over random events."""
    return Cards(_top(piece.game, whole(count), with_events=False, end=end))


def _top(game: State, count: int, with_events: bool, end: str = TOP) -> list[Card]:
    """Fewer than asked for only when the discard pile has run out too."""
    if game.encounter is None:
        return []
    if len(found := _look(game, count, with_events, end)) == count or not game.discard.cards:
        return found
    game.note("弃牌堆洗入牌堆")
    moving.move_quietly(game, game.dealer.shuffled(game.discard.cards), game.deck)
    game.periods.record(Deed.ACTED, Acted(game.nobody, shuffle.__name__))
    return _look(game, count, with_events, end)


@act(bool)
def shuffle(piece: Piece) -> bool:
    game = piece.game
    if not piece.fighting:
        return False
    game.note("{}洗牌", piece)
    moving.move_quietly(game, list(game.discard.cards), game.deck)
    game.deck.cards[:] = game.dealer.shuffled(game.deck.cards)
    return True


def _look(game: State, count: int, with_events: bool, end: str) -> list[Card]:
    cards = game.deck.cards if end == TOP else game.deck.cards[::-1]
    if with_events:
        return cards[:count]
    return list(islice(filterfalse(IS_EVENT, cards), min(count, len(cards))))


def searchable(piece: Piece) -> list[Card]:
    return [card for card in piece.game.deck.cards if not card.is_random_event]


def put_on_deck(piece: Piece, cards: Iterable[Card], end: str) -> Cards:
    """The piece orders them: the first that it picks lies highest."""
    chosen = list(cards)
    purpose = Purpose.TOP if end == TOP else Purpose.BOTTOM
    ordered = chosen if len(chosen) < 2 else _order(piece, chosen, len(chosen), purpose)
    return _stack(piece, ordered, ()) if end == TOP else _stack(piece, (), ordered)


def put_on_either_end(piece: Piece, cards: Iterable[Card]) -> Cards:
    """All go to the one end that the piece chooses."""
    chosen = list(cards)
    end = choose_word(piece, (TOP, BOTTOM)) if chosen else ""
    return put_on_deck(piece, chosen, end) if end else Cards()


def put_back(piece: Piece, cards: Iterable[Card]) -> Cards:
    """Only cards that were turned over have left the deck."""
    return _stack(piece, [card for card in cards if card.zone is piece.game.processing], ())


def arrange(piece: Piece, cards: Iterable[Card]) -> Cards:
    """The piece picks any of them for the top, in order, and then orders the rest underneath."""
    chosen = list(cards)
    top = _order(piece, chosen, 0, Purpose.TOP_THEN_BOTTOM)
    rest = [card for card in chosen if card not in top]
    return _stack(piece, top, _order(piece, rest, len(rest), Purpose.BOTTOM))


def _order(piece: Piece, cards: list[Card], least: int, purpose: Purpose) -> Sequence[Card]:
    return choose_cards(piece, cards, least, None, request=Request(purpose)).all


def _stack(piece: Piece, top: Sequence[Card], bottom: Sequence[Card]) -> Cards:
    game = piece.game
    moves = [moving.CardMove(card, game.deck) for card in bottom]
    stays = (card for card in game.deck.cards if card not in top and card not in bottom)
    first = next(chain(stays, bottom), None)
    moves += [moving.CardMove(card, game.deck, before=first) for card in top]
    for cards, end in ((top, "顶"), (bottom, "底")):
        if cards:
            game.note("{}将{}置于牌堆{}", piece, cards, end, only=piece)
    return moving.move(game, moves, Reason.OTHER)


def deal(piece: Piece) -> None:
    game = piece.game
    count = game.rules.opening_hand + modifiers.total(_OPENING_HAND, Query(piece))
    cards = _top(game, whole(count), with_events=False)
    moving.move_quietly(game, cards, piece.hand)
    game.note("{}的起始手牌：{}", piece, cards, only=piece)


@act(Cards)
def draw(piece: Piece, count: float, end: str = TOP) -> Cards:
    """A random event counts as a card drawn, and resolves once the whole draw is done."""
    game, encounter = piece.game, piece.game.encounter
    if _FROM_BOTTOM in game.listeners.awake and modifiers.holds(_FROM_BOTTOM, Query(piece)):
        end = BOTTOM
    cards = _top(game, whole(count), with_events=True, end=end) if piece.fighting else []
    if not cards:
        return Cards()
    game.note(_DRAWN, piece, cards, only=piece)
    if events := list(filter(IS_EVENT, cards)):
        moving.move_quietly(game, events, game.removed)
        cards = [card for card in cards if not card.is_random_event]
    drawn = moving.send(game, cards, piece.hand, _DRAW)
    card_events.note_batch(_DREW, piece, drawn, _DRAW)
    for event in events:
        if game.encounter is encounter:
            set_off(piece, event.printed.name)
    return drawn


def is_regular_draw(event: Event) -> bool:
    """Whether it is the rules that make the piece draw, rather than any ability."""
    is_due = event.current is event.piece and event.current_phase == Phase.DRAW
    return is_due and not event.by


def set_off(piece: Piece, name: str) -> bool:
    """Resolves a random event, or whatever it counts as, with `piece` as 你."""
    game = piece.game
    if not piece.alive:
        return False
    kind = game.content.cards[name]
    for rewritten, _ in modifiers.values(Stat.IDENTITY, Query(piece, Cards((), kind))):
        if game.content.cards[rewritten] in game.content.events:
            kind = game.content.cards[rewritten]
    game.note(Happening.EVENT, piece, kind)
    # One that is only on paper has none.
    for usage in kind.usages:
        assert usage.effect is not None
        game.fired[kind.name] += 1
        frames.run(Frame(kind, usage.line), usage.effect, piece, None)
    return True
