"""Puts questions to the players, and turns their answers back into pieces, cards and cells."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import cache, partial
from itertools import combinations, islice
from typing import TypeVar

from sgc.runtime.model import secrecy
from sgc.runtime.model.cards import Card, Cards
from sgc.runtime.model.content import CardKind, Usage
from sgc.runtime.model.decisions import Act, CardView, Option, Question, card_view, make_option
from sgc.runtime.model.events import Event
from sgc.runtime.model.pieces import Piece
from sgc.runtime.model.requests import Purpose, Request
from sgc.runtime.model.state import State
from sgc.runtime.model.terms import BROAD_CLASSES, COLOURS, rank_letter, whole
from sgc.runtime.outlook import Outlook

T = TypeVar("T")
Together = Callable[[Cards], object]
# A big hand has too many subsets to try them all.
_MOST_TRIES = 500
# All the subsets of a table of twelve.
_MOST_PARTIES = 1 << 12
PASS, _PICK = Option(Act.PASS), Act.PICK
_TARGETS, _TARGET, _PIECE, _CARD = Purpose.TARGETS, Question.TARGET, Question.PIECE, Question.CARD
_DECLARABLE = {
    "花色": tuple(COLOURS),
    "颜色": ("红色", "黑色"),
    "类别": BROAD_CLASSES,
    "点数": tuple(map(rank_letter, range(1, 14))),
}


def foresee(
    you: Piece,
    event: Event | None,
    *chosen: Piece | list[Piece] | None,
    outlooks: tuple[Outlook, ...],
) -> None:
    """Notes what hangs on the running ability's next question."""
    you.game.frames.stack[-1].foreseen = (you, event, chosen, outlooks)


def ask_player(
    game: State,
    player: int,
    question: Question,
    choices: Collection[tuple[Option, T]],
    piece: int | None = None,
    intent: int = 0,
    about: object = None,
) -> T:
    """`about` is the event to react to, the piece to shift, or a `Request`."""
    outcomes = dict(choices)
    if len(outcomes) < len(choices):
        # Two cards with the same face make one option, which stands for the first of them.
        outcomes.update(reversed(list(choices)))
    answer = game.decide(player, piece, question, outcomes, intent, about)
    try:
        return outcomes[answer]
    except KeyError:
        raise ValueError(f"{answer!r} is not one of the options offered") from None


def ask(
    piece: Piece,
    question: Question,
    choices: Sequence[tuple[Option, T]],
    optional: bool = False,
    intent: int = 0,
    about: object = None,
) -> T | None:
    """None if the piece passes, has nothing to choose from, or is not there to choose."""
    stack = piece.game.frames.stack
    # Only its own death skill can ask anything of a dead piece.
    if not choices or not (piece.alive or (stack and piece.game.mode.is_in_play(piece))):
        return None
    offered: Sequence[tuple[Option, T | None]] = [*choices, (PASS, None)] if optional else choices
    return ask_player(piece.game, piece.controller, question, offered, piece.number, intent, about)


def agrees(piece: Piece, words: str = "") -> bool:
    choices = [(Option(Act.AGREE), True)]
    return bool(ask(piece, Question.AGREE, choices, optional=True, about=Request(matter=words)))


def _pick_some(
    chooser: Piece,
    question: Question,
    choices: Sequence[tuple[Option, T]],
    bounds: tuple[float, float | None],
    intent: int = 0,
    optional: bool = False,
    at_random: bool = False,
    fits: Callable[[list[T]], bool] | None = None,
    about: Request | None = None,
    suffices: Callable[[list[T]], bool] | None = None,
) -> list[T]:
    """Picks one at a time, up to the most (None for any number) or as many as there are."""
    least, most = whole(bounds[0]), len(choices) if bounds[1] is None else whole(bounds[1])
    if least == most == 1 and not (at_random or fits):
        only = ask(chooser, question, choices, optional, intent, about)
        return [] if only is None else [only]
    if at_random:
        if not chooser.alive or (optional and not (choices and agrees(chooser))):
            return []
        choices = chooser.game.dealer.shuffled(choices)
    chosen: list[T] = []
    about = about or Request()
    about.least, about.most, about.among, about.chosen = least, most, choices, chosen
    while len(chosen) < most:
        left = [(option, outcome) for option, outcome in choices if outcome not in chosen]
        if fits:
            left = [(option, outcome) for option, outcome in left if fits([*chosen, outcome])]
        if at_random and left:
            chosen.append(left[0][1])
            continue
        is_enough = suffices(chosen) if suffices else len(chosen) >= least
        may_stop = is_enough or (optional and not chosen)
        if (outcome := ask(chooser, question, left, may_stop, intent, about)) is None:
            break
        chosen.append(outcome)
    return chosen


def choose_pieces(
    chooser: Piece,
    among: Iterable[Piece],
    least: float,
    most: float | None,
    intent: int = 0,
    optional: bool = False,
    at_random: bool = False,
    usage: Usage | None = None,
    together: Callable[[list[Piece]], object] | None = None,
    card: CardKind | None = None,
) -> list[Piece]:
    """The chosen pieces, in the order of `among`. With a `usage`, they are the card's targets."""
    question = _TARGET if usage else _PIECE
    stack = chooser.game.frames.stack
    frame = stack[-1] if stack and stack[-1].owner is chooser else None
    if frame and frame.aim is not None and not frame.chosen:
        among = [piece for piece in among if piece is frame.aim]
    choices = [(_piece_option(piece.number), piece) for piece in among]
    if at_random and most is None and not together and len(choices) > least:
        # Chance says how many, too.
        most = chooser.game.dealer.shuffled(range(whole(least), len(choices) + 1))[0]
    how = chooser, question, choices, (least, most), intent, optional, at_random
    if together:
        allowed = parties([piece for _, piece in choices], least, most, together)
        chosen = _pick_some(
            *how,
            fits=lambda some: any(one.issuperset(some) for one in allowed),
            suffices=lambda some: set(some) in allowed,
        )
    else:
        chosen = _pick_some(*how, None, Request(_TARGETS, card, usage) if usage else None)
    if intent and not at_random and len(chosen) < len(choices):
        chooser.game.mode.witness_choice(chooser, chosen, intent)
    if frame:
        frame.chosen += tuple(chosen)
    return chosen if len(chosen) < 2 else [piece for _, piece in choices if piece in chosen]


def parties(
    among: list[Piece], least: float, most: float | None, together: Callable[[list[Piece]], object]
) -> list[set[Piece]]:
    """Each choice of pieces that `together` holds of."""
    sizes = range(max(whole(least), 1), (len(among) if most is None else whole(most)) + 1)
    every = (list(some) for size in sizes for some in combinations(among, size))
    return [set(some) for some in islice(every, _MOST_PARTIES) if together(some)]


def choose_piece(
    chooser: Piece,
    among: Iterable[Piece],
    intent: int = 0,
    optional: bool = False,
    at_random: bool = False,
    usage: Usage | None = None,
) -> Piece:
    chosen = choose_pieces(chooser, among, 1, 1, intent, optional, at_random, usage)
    return chosen[0] if chosen else chooser.game.nobody


def choose_cell(
    chooser: Piece, among: Iterable[str], optional: bool = False, shifted: Piece | None = None
) -> str | None:
    choices = [(Option(Act.PICK, cell=cell), cell) for cell in among]
    return ask(chooser, Question.CELL, choices, optional, about=shifted)


def choose_step(piece: Piece, among: Iterable[str], optional: bool) -> str | None:
    choices = [(Option(Act.PICK, cell=cell), cell) for cell in among]
    return ask(piece, Question.CELL, choices, optional, about=Request(Purpose.STEP))


def choose_cells(
    chooser: Piece,
    among: Iterable[str],
    least: float,
    most: float | None,
    intent: int = 0,
    optional: bool = False,
    at_random: bool = False,
) -> list[str]:
    """To do something to, where `choose_cell` is for a piece to go to."""
    choices = [(Option(Act.PICK, cell=cell), cell) for cell in among]
    return _pick_some(chooser, Question.CELL, choices, (least, most), intent, optional, at_random)


def choose_options(
    chooser: Piece,
    least: int,
    most: int | None,
    *options: tuple[str, object],
    at_random: bool = False,
) -> list[int]:
    """Takes each option's text and whether it can be done. Returns numbers counted from 1."""
    use = chooser.game.frames.stack[-1].use
    only = use.only_option if use else 0
    choices = [
        (Option(Act.PICK, name=text, number=number), number)
        for number, (text, doable) in enumerate(options, 1)
        if doable and only in (0, number)
    ]
    return _pick_some(chooser, Question.OPTION, choices, (least, most), at_random=at_random)


def choose_number(chooser: Piece, most: float, to: str = "") -> int:
    """From 1 up."""
    numbers = range(1, min(whole(most), 99) + 1)
    choices = [(Option(Act.PICK, name=str(number), number=number), number) for number in numbers]
    return ask(chooser, Question.NUMBER, choices, about=Request(matter=to)) or 0


def choose_kind(
    chooser: Piece, among: Sequence[CardKind], request: Request | None = None
) -> CardKind | None:
    """Names a kind of card. There is no question if only one will do."""
    choices = [(Option(Act.PICK, card=CardView(kind.name, "", None)), kind) for kind in among]
    return among[0] if len(among) == 1 else ask(chooser, Question.DECLARE, choices, about=request)


def choose_word(chooser: Piece, among: Iterable[str], facet: str = "") -> str:
    choices = [(Option(Act.PICK, name=word, number=n), word) for n, word in enumerate(among, 1)]
    return ask(chooser, Question.DECLARE, choices, about=Request(matter=facet)) or ""


def declare(
    chooser: Piece,
    facet: str,
    among: Callable[[Cards], object] | None = None,
    but: Collection[str] = (),
) -> str:
    """Names a suit, colour, rank, class or card, in the words of `Face.facet`."""
    if facet == "牌名":
        kinds = [kind for kind in chooser.game.content.in_deck if not kind.counts_as]
        kinds = [k for k in kinds if k.name not in but and (not among or among(Cards((), k)))]
        named = kind.name if (kind := choose_kind(chooser, kinds)) else None
    else:
        named = choose_word(
            chooser, [word for word in _DECLARABLE[facet] if word not in but], facet
        )
    if named:
        chooser.game.note("{}选择{}", chooser, named)
    return named or ""


def choose_cards(
    chooser: Piece,
    among: Iterable[Card],
    least: float,
    most: float | None,
    intent: int = 0,
    optional: bool = False,
    at_random: bool = False,
    together: Together | None = None,
    request: Request | None = None,
    to: str = "",
) -> Cards:
    """Cards that it cannot see are picked blind. `together` has to hold of the cards chosen."""
    cards, request = list(among), Request(matter=to) if to else request
    fits = partial(_can_complete, cards, whole(least), together) if together else None
    choices, bounds = _card_choices(chooser, cards), (least, most)
    return Cards(
        _pick_some(chooser, _CARD, choices, bounds, intent, optional, at_random, fits, request)
    )


def completions(chosen: list[Card], among: list[Card], least: int) -> Iterator[list[Card]]:
    """The ways to make `chosen` up to `least` cards."""
    rest = [card for card in among if card not in chosen]
    endings = islice(combinations(rest, max(least - len(chosen), 0)), _MOST_TRIES)
    return ([*chosen, *ending] for ending in endings)


def _can_complete(among: list[Card], least: int, together: Together, chosen: list[Card]) -> bool:
    return any(together(Cards(cards)) for cards in completions(chosen, among, least))


def can_choose(
    chooser: Piece, among: Iterable[Card], least: float, together: Together | None = None
) -> bool:
    """One's own cards are a cost, due in full. Of another's, an effect takes what there is."""
    cards = list(among)
    if together:
        return _can_complete(cards, whole(least), together, [])
    own = all(card.zone.owner is chooser for card in cards)
    return len(cards) >= (whole(least) if own else min(whole(least), 1))


def _card_choices(chooser: Piece, cards: list[Card]) -> list[tuple[Option, Card]]:
    unseen, seen = secrecy.unseen(chooser, cards), []
    for card in cards:
        if card not in unseen:
            owner, view = card.zone.owner, card_view(card)
            holder = owner.number if owner else None
            seen.append((make_option((_PICK, holder, view, None, None, None, ())), card))
    if not unseen:
        return seen
    # Shuffled, so that a place in the hand gives nothing away.
    numbered = enumerate(chooser.game.dealer.shuffled(unseen), 1)
    return [(Option(_PICK, _holder(card), number=number), card) for number, card in numbered] + seen


@cache
def _piece_option(piece: int) -> Option:
    return Option(_PICK, piece)


def _holder(card: Card) -> int | None:
    return card.zone.owner.number if card.zone.owner else None
