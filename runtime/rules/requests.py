"""Asking others in turn to come up with a card, which then counts as the asker's."""

from collections.abc import Callable, Iterable
from functools import lru_cache, partial

from sgc.runtime.engine import triggers
from sgc.runtime.engine.asking import choose_kind, choose_piece, foresee
from sgc.runtime.engine.listeners import is_ready
from sgc.runtime.model.cards import NO_CARDS, Cards
from sgc.runtime.model.content import CardKind, Content, Limit, Source, Trigger
from sgc.runtime.model.decisions import Option
from sgc.runtime.model.events import Need
from sgc.runtime.model.listeners import Listener
from sgc.runtime.model.pieces import Piece
from sgc.runtime.model.terms import Deed, Moment, Period, Way
from sgc.runtime.outlook import Good, Outlook, Who
from sgc.runtime.rules import answering, measures, moving, offers, targeting, using

# A request that everyone has turned down is not made again in the same phase.
_REFUSED = Limit(Period.PHASE, 1, -1)
_NEEDS, _USE = (Deed.NEEDS, Moment.DURING), Way.USE
_HELP: tuple[Outlook, ...] = (((Who.YOU, Good.EDGE, 2, ""),), ())


def helpers(piece: Piece, among: Iterable[Piece]) -> list[Piece]:
    """From the next seat on. Nobody is asked back by a piece that it is itself asking."""
    asked = set(among).difference([piece], piece.game.requesting)
    return [one for one in measures.seated_after(piece) if one in asked]


def _collect(piece: Piece, among: Iterable[Piece], wanted: answering.Wanted) -> Cards | None:
    """The card is left in the 处理区."""
    game = piece.game
    game.requesting.append(piece)
    try:
        for helper in helpers(piece, among):
            foresee(piece, None, outlooks=_HELP)
            if not piece.fighting or (card := answering.play_wanted(helper, wanted)) is None:
                continue
            game.mode.witness_choice(helper, [piece], 1)
            if not piece.fighting:
                moving.sweep(game, card)
                return None
            card = card.renamed(card.kind)
            card.invocation, card.area = None, game.processing.area
            card.made_by = game.frames.stack[-1].source.name
            return card
    finally:
        game.requesting.pop()
    game.note("没有人替{}出牌", piece)
    return None


def request(need: Need, among: Iterable[Piece]) -> bool:
    name = need.card.kind.family
    card = _collect(need.piece, among, lambda one: one.is_a(name) and need.fits(one) is not None)
    if card is not None:
        need.card, need.supplied = card, True
    return need.supplied


def _plan(piece: Piece, name: str) -> targeting.Plan | None:
    card = Cards((), piece.game.content.cards[name])
    return targeting.plan(piece, card, targeting.UseContext(counted=True))


def can_request_use(source: Source, piece: Piece, among: Iterable[Piece], name: str) -> bool:
    is_fresh = piece.game.periods.left(piece, source.name, _REFUSED) > 0
    return bool(is_fresh and piece.fighting and helpers(piece, among) and _plan(piece, name))


def request_use(source: Source, piece: Piece, among: list[Piece], name: str) -> bool:
    """A use like any in the 出牌阶段. A single target is named first, for the helpers to see."""
    game = piece.game
    if not can_request_use(source, piece, among, name) or not (plan := _plan(piece, name)):
        return False
    usage, candidates = plan
    context = targeting.UseContext(counted=True)
    if usage.choose == (1, 1):
        context.target = choose_piece(piece, candidates, usage=usage)
        game.note("{}请人出牌，目标是{}", piece, context.target)
    card = _collect(
        piece, among, lambda one: one.is_a(name) and targeting.plan(piece, one, context)
    )
    if card is None:
        game.periods.count(piece, source.name, _REFUSED)
        return False
    used = using.use_card(piece, card, context)
    moving.sweep(game, card)
    return used


def needs_at_will(
    piece: Piece, test: offers.Test
) -> list[tuple[Option, Callable[[], Cards | None]]]:
    """In its 出牌阶段 a piece needs whatever it could use, so skills that supply it are offered."""
    game = piece.game
    found: list[tuple[Option, Callable[[], Cards | None]]] = []
    for listener in game.listeners.awake.get(_NEEDS, ()):
        is_own = listener.owner is piece and listener.ability.optional
        if not is_own or not game.periods.left(piece, listener.source.name, _REFUSED):
            continue
        need, kinds = Need(piece, NO_CARDS, _USE, test, at_will=True), []
        for blank in _usable_at_will(game.content):
            need.card = blank
            # Most supply one kind, and a plan is dearer than a condition.
            if not listener.ability.applies(listener.source, listener.you, need):
                continue
            if test(blank) is not None and is_ready(listener, _NEEDS[0], need):
                kinds.append(blank.kind)
        if kinds:
            found.append((triggers.option_for(listener), partial(_meet, listener, need, kinds)))
    return found


@lru_cache(maxsize=4)
def _usable_at_will(content: Content) -> list[Cards]:
    kinds = content.free.keys() & offers.virtual_kinds(content)
    blanks = offers.blanks(content)
    return [blanks[kind] for kind in content.in_deck if kind in kinds and not kind.counts_as]


def _meet(listener: Listener[Trigger], need: Need, kinds: list[CardKind]) -> Cards | None:
    piece = listener.owner
    need.card = Cards((), choose_kind(piece, kinds))
    triggers.fire(listener, need)
    if not need.supplied:
        piece.game.periods.count(piece, listener.source.name, _REFUSED)
    return need.card if need.supplied else None
