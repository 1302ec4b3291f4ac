"""A running game's position as a test would lay it out, and what of it a test cannot say."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from sgc.runtime.model.cards import Card
from sgc.runtime.model.content import Skill
from sgc.runtime.model.pieces import Piece
from sgc.runtime.model.state import State
from sgc.runtime.model.terms import Period
from sgc.runtime.modes.map.state import MapState
from sgc.runtime.scenario.model import CardSpec, Laid, Scenario, Seat

# 己 and 未 would be read as parts of other words.
_LABELS = "甲乙丙丁戊庚辛壬癸子丑寅卯辰巳午申酉戌亥"


@dataclass
class Position:
    scenario: Scenario
    # The game's numbers of the scenario's pieces, and how many it had with the dead.
    numbers: list[int]
    count: int
    lost: list[str]

    def number_in_test(self, number: int) -> int | None:
        """Recruits come in the same order in both."""
        if number >= self.count:
            return len(self.numbers) + number - self.count
        return self.numbers.index(number) if number in self.numbers else None


def spec_of(card: Card) -> CardSpec:
    """One that lies in front of a piece is what it was used as."""
    owner = card.zone.owner
    kind = card.role if owner and card.zone is not owner.hand else card.printed
    return CardSpec(kind.name, card.printed_suit or None, int(card.rank) if card.rank > 0 else None)


def position_of(game: State, turn_begins: bool) -> Position:
    """At a free action, or as a turn or strategic turn begins. The deck is left to the caller."""
    fight, mode = game.encounter, game.mode
    pieces = [one for one in fight.seats if one.fighting] if fight else []
    others = [one for one in game.pieces if one.alive and one not in pieces]
    pieces += sorted(others, key=lambda one: one.side.index)
    labels = {piece: _label(number) for number, piece in enumerate(pieces)}
    scenario = Scenario("", "", [_seat(piece, label) for piece, label in labels.items()])
    if fight:
        scenario.start, scenario.is_playing = labels[fight.current], not turn_begins
        scenario.discard = list(map(spec_of, game.discard.cards))
    if isinstance(mode, MapState):
        _add_map(scenario, mode, labels)
        if not fight:
            scenario.start = mode.mover.index
            scenario.points = None if turn_begins else mode.mover.points
    lost = list(dict.fromkeys(_lost(game, labels, turn_begins)))
    return Position(scenario, [one.number for one in pieces], len(game.pieces), lost)


def _label(number: int) -> str:
    rounds, place = divmod(number, len(_LABELS))
    return _LABELS[rounds - 1] * bool(rounds) + _LABELS[place]


def _seat(piece: Piece, label: str) -> Seat:
    general, status = piece.general, piece.status
    seat = Seat(label, 0 if piece.role else piece.side.index, general.name, piece.cell)
    seat.role, seat.is_lord = piece.role, piece.is_lord and not piece.role
    seat.fighting, seat.standby = piece.fighting, not (piece.fighting or piece.cell)
    seat.face_up, seat.marks = piece.face_up, dict(+piece.marks)
    seat.lost = [one.name for one in general.skills if one not in piece.skills]
    gained = [one for one in piece.skills if one not in general.skills]
    seat.gained = [(owner, one.name) for one in gained if (owner := _owner(piece.game, one))]
    if piece.fighting:
        seat.hp, seat.max_hp, seat.shield = max(piece.hp, 1), piece.max_hp, status.shield
        seat.chained, seat.flipped = status.chained, status.flipped
        for zone in piece.zones:
            for card in zone.cards:
                place = f"“{card.pile}”" if zone is piece.piles else zone.area
                if card.pile or zone is not piece.piles:
                    seat.cards.setdefault(place, []).append(spec_of(card))
    return seat


def _owner(game: State, skill: type[Skill]) -> str:
    """A role's skill has none, and comes with the role."""
    generals = game.content.generals.values()
    return next((one.name for one in generals if skill in one.skills + one.derived), "")


def _add_map(scenario: Scenario, state: MapState, labels: dict[Piece, str]) -> None:
    for cell, left in state.durability.items():
        printed = state.board.at(cell)
        if left != printed.durability and (printed.durability or printed.is_throne):
            scenario.durability[cell] = left
    lying = Counter[tuple[str, str, str, bool]]()
    for token in state.tokens:
        # A dead piece's tokens are still its side's.
        owners = [one for one in (token.owner, *token.owner.side.pieces) if one in labels]
        if token.cell and owners:
            lying[token.cell, labels[owners[0]], token.name, token.face_down] += 1
    for (cell, owner, name, face_down), count in lying.items():
        scenario.tokens.append(Laid(cell, owner, name, count, face_down))


def _lost(game: State, labels: dict[Piece, str], turn_begins: bool) -> Iterator[str]:
    for piece, label in labels.items():
        yield from (label + one for one in _lost_of(piece))
    for listener in (one for found in game.listeners.all.values() for one in found):
        if listener.granted:
            yield f"{listener.source}留下的效果"
    fight = game.encounter
    if fight and (fight.extra_turns or fight.extra_phases or (fight.skipped and not turn_begins)):
        yield "将要跳过或额外进行的阶段和回合"
    if isinstance(state := game.mode, MapState):
        yield from (f"{one.cell}改变了的地形" for one in state.changes)
        if any(state.owed):
            yield "下个战略回合增减的行动点"
        if any(state.streaks.values()):
            yield "胜利条件已经连续成立的回合数"


def _lost_of(piece: Piece) -> Iterator[str]:
    game, status = piece.game, piece.status
    for period in Period:
        for (who, name, *_), count in game.periods.run(period, piece.side).counts.items():
            if who is piece and count:
                is_card = name in game.content.cards
                yield f"用过【{name}】的次数" if is_card else f"发动过〖{name}〗的次数"
    noted = [name for (name, _), some in (status.records | status.declared).items() if some]
    yield from (f"的〖{name}〗记录的内容" for name in noted)
    yield from (f"的〖{name}〗处于阴" for name in sorted(status.switched))
    yield from (f"废除的{slot}栏" for slot in sorted(status.abolished))
    yield from (f"将要跳过{phase}" for phase in sorted(status.skips))
    yield from (f"的〖{name}〗是暂时获得的" for name in sorted(piece.borrowed))
    if status.faction:
        yield "改变了的势力"
    if piece.fighting and piece.hp < 1:
        yield "不足1点的体力"
    if any(card.exposed or card.pile for card in piece.hand.cards):
        yield "的手牌里哪些是明置的或有名字的"
    if not all(card.pile for card in piece.piles.cards):
        yield "的武将牌上没有名字的牌"
