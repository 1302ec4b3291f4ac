"""The bot that plays by outlooks: it scores each option, and takes the best."""

from collections import Counter
from collections.abc import Sequence
from math import inf
from random import Random

from sgc.runtime.bots import cardplay
from sgc.runtime.bots.bindings import Bindings, bindings_of
from sgc.runtime.bots.cardplay import Score
from sgc.runtime.bots.fitted import FITTED
from sgc.runtime.bots.leaving import retreating
from sgc.runtime.bots.loyalties import Loyalties
from sgc.runtime.bots.memory import Memory
from sgc.runtime.bots.ratings import HEALTH, rate_skills, rough_worth
from sgc.runtime.bots.seated import AtTable
from sgc.runtime.bots.valuation import Valuation
from sgc.runtime.bots.weights import Weights
from sgc.runtime.model.content import Modifier
from sgc.runtime.model.decisions import DECLINING, Act, Option, Question
from sgc.runtime.outlook import Good, guessed
from sgc.runtime.views.player import Decision
from sgc.runtime.views.sight import Sight

# Past these counts in one turn it declines, so no free or refunded action can hold it for ever.
_MOST_USES, _MOST_ACTIONS = 12, 80
# How many generals it looks at for one pick. A few keep picks cheap and every general in play.
_SHORTLIST = 2
_GENERAL, _PLAY, _ANSWER, _AGREE = Question.GENERAL, Question.PLAY, Question.ANSWER, Question.AGREE
_REPEATABLE = (Act.SKILL, Act.RECAST)
# The fitted weights are for fights of one against one, which are soon over. In a long game, 体力
# to spare can be won back, and is worth a little under two cards.
_AT_TABLE = Weights(spare_health=-0.75)


class SmartBot:
    """Plays from its own side's view and the compiler's outlooks. It knows no skill by name."""

    def __init__(self, seed: int | str = 0, weights: Weights | None = None) -> None:
        self._weights = weights
        self._random = Random(f"smart {seed}")
        self._clock = (0, 0)
        # Its strategic turns since the last fight.
        self._idle = 0
        # What it has said yes to in this turn.
        self._yeses = 0
        self._taken: Counter[str | None] = Counter()
        # The cell that it chose last, from which a move may go on.
        self._reached: str | None = None
        self._memory = Memory()
        # In a seated game, by the player that it is asked as.
        self._loyalties: dict[int, Loyalties] = {}

    def choose(self, decision: Decision) -> Option:
        options, sight = decision.options, decision.sight
        if self._memory.worths and not (sight and sight.has_picked):
            self._memory.worths = {}
        best = options[0] if len(options) == 1 else self._best(decision)
        self._reached = best.cell or self._reached
        self._memory.note(decision, best)
        return best

    def _best(self, decision: Decision) -> Option:
        options, sight = decision.options, decision.sight
        if sight is None:
            raise ValueError("SmartBot needs the sight that a live game gives")
        if (clock := sight.clock) != self._clock:
            if clock < self._clock:
                # It has gone on to another game.
                self._loyalties.clear()
                self._memory = Memory()
            self._idle = self._idle + 1 if clock[1] == self._clock[1] else 0
            self._clock, self._yeses = clock, 0
            self._taken.clear()
        if decision.question is _GENERAL:
            return self._pick(sight, options)
        table = self._valuation(sight, decision.side)
        if options[-1].act not in DECLINING:
            return self._highest(self._scorer(table, decision), options, -inf) or options[0]
        offered = list(options[:-1])
        if self._yeses >= _MOST_USES:
            offered = [one for one in offered if not self._is_worn_out(decision, one)]
        if decision.question is _PLAY:
            best = cardplay.play(table, decision.piece or 0, offered)
        else:
            best = self._highest(self._scorer(table, decision), offered, 0.01)
        if best:
            self._yeses += 1
            self._taken[self._key(decision, best)] += 1
        return best or options[-1]

    def _valuation(self, sight: Sight, player: int) -> Valuation:
        if sight.content.table is None:
            return Valuation(sight, player, self._weights or FITTED, self._memory)
        if player not in self._loyalties:
            self._loyalties[player] = Loyalties(sight, player)
        return AtTable(
            sight, player, self._loyalties[player], self._weights or _AT_TABLE, self._memory
        )

    def _highest(self, score: Score, options: Sequence[Option], floor: float) -> Option | None:
        best = None
        for option in options:
            # The jitter only breaks ties.
            if (found := score(option) + 0.001 * self._random.random()) > floor:
                best, floor = option, found
        return best

    @staticmethod
    def _key(decision: Decision, option: Option) -> str | None:
        if option.act in _REPEATABLE:
            return option.name or option.act
        if decision.question is _ANSWER and option.card:
            return option.card.name
        return decision.source if decision.question is _AGREE else None

    def _is_worn_out(self, decision: Decision, option: Option) -> bool:
        key = self._key(decision, option)
        return self._taken[key] >= (_MOST_USES if key else _MOST_ACTIONS)

    def _pick(self, sight: Sight, options: tuple[Option, ...]) -> Option:
        def score(option: Option) -> float:
            general = sight.content.generals[option.name or ""]
            rating = rate_skills(general.skills)
            skills = max(
                rating.fight + rating.support + max(rating.openings) / 2, len(general.skills)
            )
            return HEALTH * (general.hp + general.shield) + skills + self._random.gauss(0, 3)

        return max((self._random.choice(options) for _ in range(_SHORTLIST)), key=score)

    def _scorer(self, table: Valuation, decision: Decision) -> Score:
        piece = decision.piece or 0
        match decision.question:
            case Question.ANSWER:
                return cardplay.answering(table, decision)
            case Question.CARD:
                return cardplay.choosing(table, decision)
            case Question.DECLARE:
                return cardplay.declaring(table, decision)
            case Question.STRATEGY:
                return lambda option: self._strategy(table, option)
            case Question.SKILL:
                return lambda option: self._skill(table, option)
            case Question.FIGHT:
                return lambda option: table.campaign.appetite(
                    table[piece], table[option.piece or 0]
                )
            case Question.RETREAT:
                return lambda _: retreating(table, table[piece])
            case Question.REVEAL:
                return lambda option: _revealing(table, piece, option)
            case Question.TARGET:
                return cardplay.aiming(table, piece)
            case Question.CELL if decision.intent:
                return _siting(table, decision)
            case Question.CELL:
                return _placing(table, piece, decision, self._reached)
        return _in_effect(table, decision)

    def _skill(self, table: Valuation, option: Option) -> float:
        worth = cardplay.skill_worth(table, option, table.sight.occasion())
        # The map is judged roughly, so a close call there goes either way.
        return worth + (self._random.gauss(0, 0.7) if table.sight.current is None else 0)

    def _strategy(self, table: Valuation, option: Option) -> float:
        if option.cell is None:
            return self._skill(table, option) + table.w.map_skill
        piece, campaign = table[option.piece or 0], table.campaign
        if option.act is Act.PLACE:
            return table.w.placing + 0.3 * campaign.at(piece, option.cell)
        gain = campaign.gain(piece, option.cell, strikes=True)
        if rules := table.content.rules:
            gain -= (
                0.5
                * table.w.point
                * (table.sight.cost(piece.number, option.cell) - rules.move_cost)
            )
        # Restlessness takes a general round whatever blocks its way, and out of any stand-off.
        restless = 0 if campaign.stays_home(piece) else 0.1 * campaign.impatience
        restless *= max(self._idle - 3, 1)
        return gain + restless * self._random.random()


def _revealing(table: Valuation, piece: int, option: Option) -> float:
    """A hidden general shows itself for a modifier that does its side good."""
    skills = (skill for skill in table[piece].skills if skill.name == option.name)
    abilities = (one for skill in skills for one in skill.abilities if isinstance(one, Modifier))
    return sum(rough_worth(one.outlook) for one in abilities)


def _placing(table: Valuation, chooser: int, decision: Decision, reached: str | None) -> Score:
    shifted, campaign = table.sight.shifted(), table.campaign
    piece = table[chooser if shifted is None else shifted]
    cells = [option.cell for option in decision.options if option.cell]
    worths = {cell: table.sign(piece) * campaign.at(piece, cell, shifted is None) for cell in cells}
    # An extra step is measured against the cell already reached.
    staying = campaign.at(piece, reached, strikes=True) if reached else 0
    return lambda option: worths[option.cell or ""] - staying


def _siting(table: Valuation, decision: Decision) -> Score:
    """Where to lay a token or change the map, and whether to at all."""
    prospect, ground, gain = table.sight.prospect(), table.campaign.ground, 1.0
    if prospect:
        bound, outlooks = bindings_of(prospect), prospect.outlooks
        gain = table.worth(outlooks[0], bound) - table.worth(outlooks[-1], bound)
    return lambda option: gain + 0.3 * ground.siting(option.cell or "", table.side, decision.intent)


def _in_effect(table: Valuation, decision: Decision) -> Score:
    """Whether to go on, with whom, by which option and how far."""
    prospect = table.sight.prospect()
    bound = bindings_of(prospect) if prospect else Bindings(decision.piece or 0)
    outlooks = prospect.outlooks if prospect else ((), ())
    if decision.question is Question.OPTION:
        return lambda option: table.worth(outlooks[(option.number or 1) - 1], bound)
    declining = table.worth(outlooks[-1], bound)

    def piece(option: Option) -> float:
        # A verb that does its own asking has no outlook for each piece, only an intent.
        leaning = 0.004 * (decision.intent or 1) * table.sign(table[option.piece or 0])
        return table.worth(outlooks[0], bound.choosing(option.piece)) - declining + leaning

    if decision.question is Question.PIECE:
        return piece
    gain = table.worth(outlooks[0], bound) - declining
    if decision.question is Question.AGREE:
        return lambda _: gain
    # The outlook is of one. More is better, unless it is paid for in health.
    bleeds = any(
        good == Good.HEALTH and amount < 0 for _, good, amount, _ in guessed(outlooks[0])[:1]
    )
    return lambda option: (option.number or 1) * (-1 if bleeds else gain)
