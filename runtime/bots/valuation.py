"""Puts a number on an outlook, given who is who and how the table stands."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from sgc.runtime.bots.campaign import POINT, Campaign
from sgc.runtime.bots.position import Position
from sgc.runtime.bots.ratings import HEALTH
from sgc.runtime.model.decisions import CardView
from sgc.runtime.outlook import Good, Outlook, Who
from sgc.runtime.views.sight import Figure, Occasion

# Cards that make each other's use would be looked into for ever.
_DEEPEST = 3
# A card aimed at an enemy is often answered.
_LANDS = 0.8
# Puts an option that cannot be taken below any that can.
_NEVER = 100


class Bindings(NamedTuple):
    """The pieces that an outlook speaks of, by number."""

    you: int
    occasion: Occasion | None = None
    target: int | None = None
    chosen: int | None = None
    earlier: int | None = None
    depth: int = 0

    def choosing(self, piece: int | None) -> "Bindings":
        return Bindings(self.you, self.occasion, self.target, piece, self.chosen, self.depth)


class Valuation(Position):
    """Every worth is to the side that is deciding, in cards."""

    # The cards that the deciding piece could use just now, where that is known.
    usable: set[str] | None = None
    # The piece whose 出牌阶段 is over, and which has yet to discard.
    too_late: int | None = None
    # The cards that it has used in that phase, or a guess.
    spent = 2
    # What a card has to gain for being aimed at another piece.
    least_aimed = 0.0

    @cached_property
    def campaign(self) -> Campaign:
        return Campaign(self)

    def worth(self, outlook: Outlook, bound: Bindings) -> float:
        """Here and below, roles and goods are spelt as strings, which compare faster."""
        total = 0.0
        for who, good, amount, detail in outlook:
            if not isinstance(detail, str):
                total += amount * self._nested(who, good, detail, bound)
            elif who == "you" and good != "undo" and good != "swap":
                total += self._stake(self[bound.you], good, amount, detail, bound)
            elif who == "target" and bound.target is not None and good != "swap":
                total += self._stake(self[bound.target], good, amount, detail, bound)
            elif good == "undo":
                total -= amount * self.outcome(bound.occasion)
            elif good != "swap" or all(stake[1] != Good.CROWN for stake in outlook):
                for piece in self.pieces(who, bound):
                    total += self._stake(piece, good, amount, detail, bound)
        return total

    def outcome(self, occasion: Occasion | None) -> float:
        """What will come of it if nobody steps in."""
        if occasion is None:
            return 0
        you = occasion.subject if occasion.source is None else occasion.source
        if you is None:
            return 0
        if not occasion.card:
            return self.worth(occasion.outlook, Bindings(you, occasion))
        return self.worth(occasion.outlook, Bindings(you, occasion.cause, occasion.subject))

    def pieces(self, who: str, bound: Bindings, on_map: bool = False) -> list[Figure]:
        occasion, number = bound.occasion, None
        match who:
            case "you":
                number = bound.you
            case "target":
                number = bound.target
            case "chosen":
                number = bound.chosen
            case "earlier":
                number = bound.earlier
            case "subject":
                number = occasion.subject if occasion else None
                number = bound.you if number is None else number
            case "source":
                number = occasion.source if occasion else None
            case "current":
                number = self.sight.current
            case _:
                return self._group(who, self[bound.you], on_map)
        return [] if number is None else [self[number]]

    def _group(self, who: str, you: Figure, on_map: bool) -> list[Figure]:
        if who in (Who.OWN_LORD, Who.ENEMY_LORD):
            lord = self.lord(you.side if who == Who.OWN_LORD else 1 - you.side)
            return [lord] if lord else []
        pool = self.living() if on_map else self.fighters() or self.on_map()
        if who in (Who.ENEMIES, Who.ENEMY_GENERALS):
            pool = [one for one in pool if one.side != you.side]
        elif who in (Who.ALLIES, Who.OWN_SIDE, Who.OWN_GENERALS):
            pool = [one for one in pool if one.side == you.side]
        if who in (Who.ALLIES, Who.OTHERS):
            return [one for one in pool if one.number != you.number]
        return [one for one in pool if not one.is_lord] if who.endswith("generals") else pool

    def _nested(self, who: str, good: str, outlooks: tuple[Outlook, ...], bound: Bindings) -> float:
        if good == Good.IF_FIGHTING:
            return self.worth(outlooks[self.sight.current is None], bound)
        pieces = self.pieces(who, bound, good == Good.PICK_ON_MAP)
        if good == Good.CHOICE:
            worths = [self.worth(one, bound) for one in outlooks]
            if pieces and pieces[0].side == self.side:
                # Giving up a card to avoid a harm takes the right card.
                sure = pieces[0].number == bound.you
                return max(worths) if sure else 0.6 * max(worths) + 0.4 * min(worths)
            return 0.6 * min(worths) + 0.4 * max(worths)
        worths = [self.worth(outlooks[0], bound.choosing(one.number)) for one in pieces]
        if good == Good.EACH:
            return sum(worths)
        return (max if self[bound.you].side == self.side else min)(worths, default=0)

    def _stake(
        self, piece: Figure, good: str, amount: float, detail: str, bound: Bindings
    ) -> float:
        sign = self.sign(piece)
        match good:
            case "cards":
                return sign * self._cards(piece, amount)
            case "health":
                return sign * self._health(piece, amount)
            case "edge":
                return sign * amount if not detail or self._holds(piece, detail) else 0
            case "stock":
                return sign * amount * min(self._stock(piece, detail), 3)
            case "spent":
                return sign * (amount * self._cards(piece, self.spent) if self.spent else -_NEVER)
            case "hand":
                return sign * amount * piece.hand_size
            case "use" | "aimed_at" | "event" if bound.depth < _DEEPEST:
                return amount * self._card(piece, good, detail, bound)
            case "death":
                return -sign * amount * self.life(piece)
            case "capture":
                return 0 if piece.is_lord else -sign * amount * 1.5 * self.life(piece)
            case "leave":
                return amount * self._leaving(piece)
            case "join":
                return (
                    0
                    if piece.fighting or not piece.cell
                    else sign * amount * (-3 if piece.is_lord else 6)
                )
            case "points":
                return sign * amount * POINT
            case "win":
                return sign * amount * _NEVER
            case "walls":
                # Whose cell it is goes unsaid, so the skill is taken to serve its owner.
                return sign * abs(amount) * HEALTH
        return self._on_the_map(piece, good, amount, detail, bound)

    def _cards(self, piece: Figure, amount: float) -> float:
        if not piece.fighting:
            return 0
        if amount > 0:
            # Cards beyond the hand limit that come too late to be used are only a wider choice.
            is_late = self.too_late == piece.number
            return (
                max(min(amount, piece.hp + 1 - piece.hand_size), 0.3 * amount)
                if is_late
                else amount
            )
        count = min(-amount, piece.hand_size + piece.equipped)
        hand = self.hand(piece.number)
        if not hand:
            return -count
        cheapest = sorted(self.keep(name, piece) for name in hand)[: max(round(count), 1)]
        return -count * sum(cheapest) / len(cheapest)

    def _health(self, piece: Figure, amount: float) -> float:
        if not piece.fighting:
            return 0
        if amount > 0:
            healed = min(amount, piece.max_hp - piece.hp)
            return healed * (self.life(piece) / (1 - piece.hp) if piece.hp < 1 else HEALTH)
        left = piece.hp + piece.cover + min(amount, -1)
        # Health to spare is cheap, unless it is a palace's, which never comes back.
        spare = -0.25 if left > 2 and not piece.cover else 0
        danger = 0.4 * self.life(piece) if left < 1 else 0.5 if left < 2 else spare
        return amount * HEALTH - danger * min(-amount, 1)

    def _holds(self, piece: Figure, name: str) -> bool:
        names = self.usable if self.usable is not None else self.hand(piece.number)
        kinds = self.sight.content.cards
        return (
            names is None
            or piece.side != self.side
            or any(name in (one, kinds[one].counts_as) for one in names)
        )

    def _stock(self, piece: Figure, name: str) -> float:
        hand, kinds = self.hand(piece.number), self.sight.content.cards
        if hand is None:
            return 0.3 * piece.hand_size
        return sum(name in (one, kinds[one].counts_as) for one in hand)

    def _card(self, piece: Figure, good: str, name: str, bound: Bindings) -> float:
        if good == Good.AIMED_AT and not name:
            occasion = bound.occasion
            return self.outcome(occasion._replace(subject=piece.number)) if occasion else 0
        if not name:
            return 1.6 * self.sign(piece)
        outlook, depth = self.cards[name].free, bound.depth + 1
        if good == Good.EVENT:
            return self.worth(outlook, Bindings(piece.number, depth=depth))
        if good == Good.AIMED_AT:
            return _LANDS * self.worth(
                outlook, Bindings(bound.you, None, piece.number, depth=depth)
            )
        targets = self.within_reach(name, piece.number)
        return _LANDS * self.using(name, piece.number, targets, depth) if targets else 0

    # On the map nearly everyone is within reach, and a fight is over before armour matters much.

    def within_reach(self, name: str, user: int) -> Sequence[int]:
        return self.sight.fighters() or (user,)

    def affected(self, card: CardView, targets: Sequence[int]) -> Sequence[int]:
        return targets

    def threatens(self, card: CardView, targets: Sequence[int]) -> bool:
        """Whether it is worth preparing for."""
        return True

    def worn(self, name: str) -> float:
        return self.cards[name].worn

    def using(self, name: str, user: int, targets: Sequence[int], depth: int = 0) -> float:
        """Using a card freely, on whichever of the targets suits its user."""
        rating = self.cards[name]
        worths = [
            self.worth(rating.free, Bindings(user, None, target, depth=depth))
            for target in targets or (user,)
        ]
        if rating.hits_all and not depth:
            return sum(worths)
        return max(worths) if self[user].side == self.side else min(worths)

    def _leaving(self, piece: Figure) -> float:
        fighters = self.fighters()
        if not piece.fighting:
            return -self.standing()
        if sum(one.side == piece.side for one in fighters) == 1:
            # Walking out settles nothing, so it has to be clearly better, the more so late on.
            return -self.standing() - 1.5 - 0.15 * self.sight.clock[0]
        return self.sign(piece) * (self.life(piece) * (piece.hp < 2) * 0.6 - 4)

    def _on_the_map(
        self, piece: Figure, good: str, amount: float, detail: str, bound: Bindings
    ) -> float:
        sign, you = self.sign(piece), self[bound.you]
        match good:
            case "fight" if piece.cell and piece.side != you.side:
                return -sign * amount * self.campaign.appetite(you, piece)
            case "token":
                return sign * amount * self.campaign.ground.laying(piece, detail)
            case "avoid":
                enemies = [one for one in self.on_map() if one.side != piece.side]
                lead = self.strength(piece) - min(map(self.strength, enemies), default=0)
                # A side that is moving has asked for the fight.
                return -1 if self.sight.mover == piece.side else sign * (1 - lead)
            case "move" | "shift":
                ours = piece.side == you.side
                steps, odds = max(amount, 1), min(amount, 1)
                return (
                    sign
                    * odds
                    * self.campaign.relocation(piece, steps, detail, good == "move", ours)
                )
            case "swap":
                gain = self.campaign.gain
                return amount * sum(
                    sign * gain(piece, other.cell, False)
                    + self.sign(other) * gain(other, piece.cell, False)
                    for other in self.pieces(detail, bound)
                    if other.cell and piece.cell
                )
            case "crown" if lord := self.lord(piece.side):
                lead = (
                    self.strength(piece)
                    - piece.cover * HEALTH
                    - self.strength(lord)
                    + lord.cover * HEALTH
                )
                # The old lord fights on as a general, so only part of the lead is gained.
                return sign * amount * 0.3 * lead
        return 0
