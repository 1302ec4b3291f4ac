"""Puts a number on an outlook, given who is who and how the table stands."""

from collections.abc import Sequence
from functools import cached_property

from sgc.runtime.bots.bindings import Bindings, bindings_of, named
from sgc.runtime.bots.campaign import Campaign
from sgc.runtime.bots.hands import Hands
from sgc.runtime.bots.leaving import leaving, retreating
from sgc.runtime.bots.manoeuvres import MANOEUVRES, manoeuvre
from sgc.runtime.bots.memory import Memory
from sgc.runtime.bots.ratings import HEALTH, STORED, rate_skills
from sgc.runtime.bots.weights import Weights
from sgc.runtime.model.decisions import CardView
from sgc.runtime.outlook import DAMAGE, RETREAT, STRIPPED, TAKEN, Gauge, Good, Outlook, Who, scaled
from sgc.runtime.views.reactions import Reaction
from sgc.runtime.views.sight import Figure, Occasion, Sight

# Cards that make each other's use would be looked into for ever.
_DEEPEST = 3
# A card aimed at an enemy is often answered.
_LANDS = 0.8
# Puts an option that cannot be taken below any that can.
_NEVER = 100
# The worse of a new card and an old one.
_SIFTED = 0.85
# A number may be without limit.
_LARGEST = 20
_ONE_PIECE = frozenset((Who.YOU, Who.TARGET, Who.SUBJECT, Who.SOURCE, Who.CHOSEN, Who.EARLIER))


class Valuation(Hands):
    """Every worth is to the side that is deciding, in cards."""

    # The cards that the deciding piece could use just now, where that is known.
    usable: set[str] | None = None
    # What a card has to gain for being aimed at another piece.
    least_aimed = 0.0

    def __init__(self, sight: Sight, side: int, weights: Weights, memory: Memory) -> None:
        super().__init__(sight, side, weights, memory)
        self._immune: dict[tuple[str, str, int], list[int]] = {}
        self.guarded, self.heeds_losses = sight.guarded(), sight.heeds_losses

    @cached_property
    def campaign(self) -> Campaign:
        return Campaign(self)

    def worth(self, outlook: Outlook, bound: Bindings) -> float:
        """Here and below, roles and goods are spelt as strings, which compare faster."""
        total = drawn = 0.0
        for who, good, amount, detail in outlook:
            if not isinstance(detail, str):
                total += amount * self._nested(who, good, detail, bound)
            elif who == "you" and good != "undo" and good != "swap":
                stake = self._stake(self[bound.you], good, amount, detail, bound)
                if good == "cards" and drawn >= -amount > 0:
                    # It can give up what it has just drawn, if that is worse than its own.
                    stake = min(stake, _SIFTED * amount * self.sign(self[bound.you]), key=abs)
                drawn += amount if good == "cards" else 0
                total += stake
            elif who == "target" and bound.target is not None and good != "swap":
                total += self._stake(self[bound.target], good, amount, detail, bound)
            elif good == "undo":
                total -= amount * self.outcome(bound.occasion)
            elif good != "swap" or all(stake[1] != Good.CROWN for stake in outlook):
                for piece in named(self, who, bound):
                    total += self._stake(piece, good, amount, detail, bound)
        return total

    def outcome(self, occasion: Occasion | None) -> float:
        """What will come of it if nobody steps in."""
        if occasion is None:
            return 0
        you = occasion.subject if occasion.source is None else occasion.source
        if you is None:
            return 0
        if occasion.card:
            return self.worth(occasion.outlook, Bindings(you, occasion.cause, occasion.subject))
        worth = self.worth(occasion.outlook, Bindings(you, occasion, depth=_DEEPEST))
        if occasion.nature is None or occasion.subject is None:
            return worth
        victim, size = self[occasion.subject], round(-occasion.outlook[0][2])
        reactions = self.sight.on_damage(you, victim.number, size, occasion.nature)
        return worth + self._hurting(victim, you, size, reactions)

    def _read(self, gauge: Gauge, bound: Bindings) -> float | None:
        found = ((need, named(self, need, bound)) for need in gauge.needs if need in _ONE_PIECE)
        pieces = {need: some[0].number for need, some in found if some}
        return self.sight.read(gauge, pieces, bound.judged, bound.is_at_hand)

    def _gauged(
        self, gauge: Gauge, good: str, outlooks: tuple[Outlook, ...], bound: Bindings
    ) -> float:
        found = self._read(gauge, bound)
        if good == Good.TIMES:
            size = 1 if found is None else min(max(found, 0), _LARGEST) / gauge.guess
            return self.worth(scaled(outlooks[0], size), bound) if size else 0
        odds = gauge.guess if found is None else min(found, 1) * gauge.doubt
        then = odds * self.worth(outlooks[0], bound) if odds else 0
        return then + (1 - odds) * self.worth(outlooks[1], bound) if odds < 1 else then

    def _nested(
        self, who: str | Gauge, good: str, outlooks: tuple[Outlook, ...], bound: Bindings
    ) -> float:
        if not isinstance(who, str):
            return self._gauged(who, good, outlooks, bound)
        if good == Good.IF_FIGHTING:
            return self.worth(outlooks[self.sight.current is None], bound)
        pieces = named(self, who, bound, good == Good.PICK_ON_MAP)
        if good == Good.IF_WINNING:
            won, lost = (self.worth(one, bound) for one in outlooks)
            odds = self._winning(pieces[0], won - lost, bound) if pieces else 0.5
            return odds * won + (1 - odds) * lost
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

    def _winning(self, piece: Figure, gain: float, bound: Bindings) -> float:
        """The other party is whoever else the effect is about."""
        if bound.outcome:
            party, wins = bound.outcome
            return float(wins == (party == piece.number))
        occasion = bound.occasion or Occasion(None, None)
        about = (bound.you, bound.chosen, bound.target, occasion.subject, occasion.source)
        rival = next((one for one in about if one not in (None, piece.number)), None)
        if rival is None:
            return 0.5
        is_ours = self.sight.controls(piece.number)
        return self.outranks(piece, self[rival], throws=gain < 0 if is_ours else gain > 0)

    def _stake(
        self, piece: Figure, good: str, amount: float, detail: str, bound: Bindings
    ) -> float:
        sign = self.sign(piece)
        match good:
            case "cards":
                worth = sign * self._cards(piece, amount)
                if detail in (STRIPPED, TAKEN) and piece.side != self[bound.you].side:
                    worth -= sign * min(-amount, 1) * self._prize(piece, detail == TAKEN)
                is_heeded = amount < 0 and self.heeds_losses and bound.depth < _DEEPEST
                return worth + self._parting(piece, -amount) if is_heeded else worth
            case "health" if detail and bound.depth < _DEEPEST:
                return self._damage(piece, -amount, detail.removeprefix(DAMAGE), bound)
            case "health" if bound.depth < _DEEPEST and piece.fighting:
                return sign * self._health(piece, amount) + self._aftermath(piece, amount, bound)
            case "health":
                return sign * self._health(piece, amount)
            case "edge":
                is_of_use = not detail or self._holds(piece, detail)
                return sign * amount * self.w.edge if is_of_use else 0
            case "stock":
                return sign * amount * min(self.stock(piece, detail), 3)
            case "mark" | "pile":
                return sign * amount * rate_skills(piece.skills).stores.get(detail, STORED[good])
            case "rejudge":
                return self._rejudging(piece)
            case "spent":
                return sign * amount * self._fetching(piece)
            case "hand":
                return sign * amount * piece.hand_size
            case "use" | "aimed_at" | "event" if bound.depth < _DEEPEST:
                return amount * self._card(piece, good, detail, bound)
            case "death":
                return -sign * amount * self.life(piece)
            case "capture":
                return 0 if piece.is_lord else -sign * amount * 1.5 * self.life(piece)
            case "leave":
                return amount * (retreating if detail == RETREAT else leaving)(self, piece)
            case "join":
                return (
                    0
                    if piece.fighting or not piece.cell
                    else sign * amount * (-3 if piece.is_lord else 6)
                )
            case "points":
                return sign * amount * self.w.point
            case "win":
                return sign * amount * _NEVER
            case "walls":
                # Whose cell it is goes unsaid, so the skill is taken to serve its owner.
                return sign * abs(amount) * HEALTH
        if good not in MANOEUVRES or not self.content.board:
            return 0
        return manoeuvre(self.campaign, piece, good, amount, detail, bound)

    def _cards(self, piece: Figure, amount: float) -> float:
        if not piece.fighting:
            return 0
        if amount > 0 and piece.side != self.side:
            return amount * self.w.enemy_card
        if amount > 0:
            # Cards beyond the hand limit that come too late to be used are only a wider choice.
            is_late = self.memory.too_late == piece.number
            room = piece.hp + 1 - piece.hand_size if is_late else amount
            return max(min(amount, room), 0.3 * amount)
        count = min(-amount, piece.hand_size + piece.equipped)
        hand = self.hand(piece.number)
        if not hand:
            return -count * self.w.enemy_card
        cheapest = sorted(self.keep(name, piece) for name in hand)[: max(round(count), 1)]
        return -count * sum(cheapest) / len(cheapest)

    def _prize(self, piece: Figure, is_taken: bool) -> float:
        """By how much its best equipment beats any card: as its loss, and as the taker's gain."""
        best = max((self.prices[one.name].worn for one in self.worn_by(piece)), default=0)
        return max(best - self.w.enemy_card, 0) * (1 + is_taken)

    def _fetching(self, piece: Figure) -> float:
        """Taking back the cards that it has spent."""
        if self.memory.too_late != piece.number:
            return self._cards(piece, 2)
        # The card that does it is still in hand, but will not be.
        held = piece._replace(hp=piece.hp + 1)
        return self.choice_from(held, self.memory.spent) if self.memory.spent else -_NEVER

    def _health(self, piece: Figure, amount: float) -> float:
        w = self.w
        if not (piece.fighting and amount):
            return 0
        if amount > 0:
            healed = min(amount, piece.max_hp - piece.hp)
            return healed * (self.life(piece) / (1 - piece.hp) if piece.hp < 1 else w.healing)
        left = piece.hp + piece.cover + min(amount, -1)
        # Health to spare is cheap, unless it is a palace's, which never comes back.
        spare = w.palace_health if piece.cover else w.spare_health if left > 2 else 0
        danger = w.kill * self.life(piece) if left < 1 else w.low_health if left < 2 else spare
        return amount * (w.health + w.lords_health * piece.is_lord) - danger * min(-amount, 1)

    def _damage(self, victim: Figure, amount: float, nature: str, bound: Bindings) -> float:
        """Less than a point stands for the odds of one."""
        if not victim.fighting or amount <= 0:
            return 0
        source, card = bound.you, bound.card
        if victim.number == source and bound.target is not None:
            # A card that harms its own user is turned against it by its target.
            source, card = bound.target, None
        size, reactions = self.sight.blow(source, victim.number, max(amount, 1), nature, card)
        worth = self.sign(victim) * self._health(victim, -size)
        return min(amount, 1) * (worth + self._hurting(victim, source, size, reactions))

    def _hurting(
        self, victim: Figure, source: int, size: float, reactions: list[Reaction]
    ) -> float:
        """What damage sets off, with the death that it may bring."""
        worth = self._dying(victim, source) if size >= victim.hp + victim.cover else 0
        if reactions:
            occasion = Occasion(victim.number, source, ((Who.SUBJECT, Good.HEALTH, -size, ""),))
            worth += self._reactions(reactions, occasion)
        return worth

    def _aftermath(self, piece: Figure, change: float, bound: Bindings) -> float:
        """What recovering, or losing 体力, sets off."""
        change = min(change, piece.max_hp - piece.hp)
        points = max(round(abs(change)), 1) * (1 if change > 0 else -1)
        worth = self._dying(piece, bound.you) if -change >= piece.hp + piece.cover > 0 else 0
        if change and (reactions := self.sight.on_health(piece.number, bound.you, points)):
            worth += self._reactions(reactions, Occasion(piece.number, bound.you))
        return min(abs(change), 1) * worth

    def _dying(self, piece: Figure, source: int) -> float:
        reactions = self.sight.on_death(piece.number, source)
        return self._reactions(reactions, Occasion(piece.number, source)) if reactions else 0

    def losing(
        self, number: int, card: CardView | None, count: int = 1, is_discarded: bool = True
    ) -> float:
        """What is set off by the piece's losing that card, or else so many from its hand."""
        reactions = self.heeds_losses and self.sight.on_losing(number, card, count, is_discarded)
        return self._reactions(reactions, Occasion(number, None)) if reactions else 0

    def _parting(self, piece: Figure, amount: float) -> float:
        """Likewise, for cards that are yet to be chosen. The choice is taken to be this side's."""
        count = min(max(round(amount), 1), piece.hand_size)
        worths = [self.losing(piece.number, None, count)] if count else []
        if piece.equipped:
            worths += [self.losing(piece.number, card) for card in self.worn_by(piece)]
        return min(amount, 1) * max(worths, default=0)

    def _reactions(self, reactions: list[Reaction], occasion: Occasion) -> float:
        """What they would set off in their turn is left out."""
        total = 0.0
        for you, outlook, is_optional, odds in reactions:
            bound = Bindings(you, occasion, occasion.subject, depth=_DEEPEST)
            worth = self.worth(outlook, bound)
            if is_optional:
                worth = max(worth, 0) if self[you].side == self.side else min(worth, 0)
            total += odds * worth
        return self.w.reaction * total

    def judging(self, card: CardView | None) -> float:
        """What is gained if the judgement under way comes out as that card, or as any."""
        if not (found := self.sight.judgement()):
            return 0
        present, prospect = found
        bound, outlook = bindings_of(prospect)._replace(is_at_hand=False), prospect.outlooks[0]
        after, before = (self.worth(outlook, bound._replace(judged=x)) for x in (card, present))
        return after - before

    def _rejudging(self, piece: Figure) -> float:
        if self.sight.judgement() is None:
            return self.sign(piece)
        faces = self.sight.faces(piece.number)
        return max(map(self.judging, faces)) if faces else self.judging(None)

    def _holds(self, piece: Figure, name: str) -> bool:
        names = self.usable if self.usable is not None else self.hand(piece.number)
        kinds = self.content.cards
        return (
            names is None
            or piece.side != self.side
            or any(name in (one, kinds[one].counts_as) for one in names)
        )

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
            card = CardView(name, "", None)
            if not self.affected(card, bound.you, [piece.number]):
                return 0
            return self.aimed(card, outlook, bound.you, piece.number, depth)
        card = CardView(name, "", None)
        targets = self.affected(card, piece.number, self.within_reach(name, piece.number))
        return self.using(card, piece.number, targets, depth) if targets else 0

    def within_reach(self, name: str, user: int) -> Sequence[int]:
        """On the map nearly everyone is."""
        return self.sight.fighters() or (user,)

    def affected(self, card: CardView, user: int, targets: Sequence[int]) -> Sequence[int]:
        if self.guarded.isdisjoint(targets):
            return targets
        if (immune := self._immune.get(key := (card.name, card.suit, user))) is None:
            is_ours = self.sight.controls(user)
            immune = self._immune[key] = self.sight.immune(card, user) if is_ours else []
        return [target for target in targets if target not in immune] if immune else targets

    def threatens(self, card: CardView, user: int, targets: Sequence[int]) -> bool:
        """Whether it is worth preparing for."""
        others = self.affected(card, user, [one for one in targets if one != user])
        foes = (one for one in others if self.sign(self[one]) < -0.1)
        return not (set(targets) - {user}) or any(self._lands(card.name, user, x) for x in foes)

    def worn_by(self, piece: Figure) -> list[CardView]:
        return self.laid(piece.number)[: piece.equipped]

    def worn(self, name: str) -> float:
        return self.prices[name].worn

    def _lands(self, name: str, user: int, target: int) -> float:
        """The odds that the target has nothing to stop the card with."""
        victim = self[target]
        if victim.side == self[user].side or not victim.fighting:
            return 1
        if not self.sight.controls(user):
            return _LANDS
        if name not in self.memory.counters:
            self.memory.counters[name] = frozenset(self.sight.counters(user, name, target))
        return self.lacks(victim, self.memory.counters[name])

    def aimed(
        self, card: CardView, outlook: Outlook, user: int, target: int, depth: int = 0
    ) -> float:
        """The card's effect on one target, with what it sets off and what may stop it."""
        worth = self.worth(outlook, Bindings(user, None, target, depth=depth, card=card))
        if (odds := self._lands(card.name, user, target)) < 1 and worth * self.sign(self[user]) > 0:
            stopping = -self.sign(self[target]) * self.w.enemy_card
            worth = odds * worth + (1 - odds) * min(worth, stopping, key=abs)
        if not depth and (reactions := self.sight.set_off(user, card, target)):
            worth += self._reactions(reactions, Occasion(target, user, outlook, card.name))
        return worth

    def using(self, card: CardView, user: int, targets: Sequence[int], depth: int = 0) -> float:
        """Using a card freely, on whichever of the targets suits its user."""
        rating = self.cards[card.name]
        if not self.content.cards[card.name].usages:
            return self.worth(rating.free, Bindings(user))
        if len(targets) < 2:
            return self.aimed(card, rating.free, user, targets[0] if targets else user, depth)
        worths = [self.aimed(card, rating.free, user, one, depth) for one in targets]
        if rating.hits_all and not depth:
            return sum(worths)
        return max(worths) if self[user].side == self.side else min(worths)
