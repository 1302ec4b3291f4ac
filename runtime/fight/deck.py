"""Taking cards from the deck, and the random events that lie in it."""

from sgc.runtime.engine import modifiers, triggers
from sgc.runtime.engine.frames import Frame
from sgc.runtime.fight import moving
from sgc.runtime.model.cards import Card, Cards
from sgc.runtime.model.happenings import Query
from sgc.runtime.model.pieces import Piece
from sgc.runtime.model.state import State
from sgc.runtime.model.terms import Stat, whole


def top_cards(piece: Piece, count: float) -> Cards:
    """The top cards as any effect but a draw finds them: it passes over events."""
    return Cards(_top(piece.game, whole(count), with_events=False))


def _top(game: State, count: int, with_events: bool) -> list[Card]:
    """Fewer than asked for only when the discard pile has run out too."""
    if game.encounter is None:
        return []
    found: list[Card] = []
    for card in game.deck.cards:
        if len(found) == count:
            break
        if with_events or not card.is_event:
            found.append(card)
    if len(found) < count and game.discard.cards:
        game.note("弃牌堆洗入牌堆")
        shuffled = game.dealer.shuffled(game.discard.cards)
        moving.send(game, shuffled, game.deck, moving.Reason.QUIET)
        found += shuffled[: count - len(found)]
    return found


def deal(piece: Piece) -> None:
    game = piece.game
    cards = _top(game, game.rules.opening_hand, with_events=False)
    moving.send(game, cards, piece.hand, moving.Reason.QUIET)
    game.note("{}的起始手牌：{}", piece, cards)


def draw(piece: Piece, count: float) -> Cards:
    """An event counts as a card drawn, and resolves once the whole draw is done."""
    game, encounter = piece.game, piece.game.encounter
    cards = _top(game, whole(count), with_events=True) if piece.fighting else []
    if not cards:
        return Cards()
    game.note("{}摸到{}", piece, cards)
    events = [card for card in cards if card.is_event]
    moving.send(game, events, game.removed, moving.Reason.QUIET)
    rest = [card for card in cards if not card.is_event]
    drawn = moving.send(game, rest, piece.hand, moving.Reason.MOVED)
    for event in events:
        if game.encounter is encounter:
            set_off(piece, event.printed.name)
    return drawn


def set_off(piece: Piece, name: str) -> bool:
    """Resolves a random event, or whatever it counts as, with `piece` as 你."""
    game = piece.game
    if not piece.alive:
        return False
    kind = game.content.cards[name]
    for rewritten, _ in modifiers.values(Stat.IDENTITY, Query(piece, Cards((), kind))):
        if game.content.cards[rewritten] in game.content.events:
            kind = game.content.cards[rewritten]
    game.note("{}触发随机事件{}", piece, kind)
    game.fired[kind.name] += 1
    usage = kind.usages[0]
    assert usage.effect is not None
    triggers.run(Frame(kind, usage.line), usage.effect, piece, None)
    return True
