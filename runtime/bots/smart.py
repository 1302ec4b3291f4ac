"""The bot that plays by outlooks: it scores each option, and takes the best."""

from collections import Counter
from collections.abc import Callable
from random import Random

from sgc.runtime.bots import cardplay
from sgc.runtime.bots.ratings import HEALTH, skill_rating
from sgc.runtime.bots.valuation import Roles, Valuation
from sgc.runtime.choices import Act, Decision, Option, Question
from sgc.runtime.outlook import Good

# Past these counts in one turn it declines, so no free or refunded action can hold it for ever.
_MOST_USES, _MOST_ACTIONS = 12, 80
# How many generals it looks at for one pick. A few keep picks cheap and every general in play.
_SHORTLIST = 2
_DECLINING = (Act.PASS, Act.END_PHASE, Act.END_TURN)

Score = Callable[[Option], float]


class SmartBot:
    """Plays from its own side's view and the compiler's outlooks. It knows no skill by name."""

    def __init__(self, seed: int | str = 0) -> None:
        self._random = Random(f"smart {seed}")
        self._clock = (0, 0)
        self._taken: Counter[str | None] = Counter()
        # The cell that it chose last, from which a move may go on.
        self._reached: str | None = None
        self._memory = cardplay.Memory()

    def choose(self, decision: Decision) -> Option:
        options = decision.options
        best = options[0] if len(options) == 1 else self._best(decision)
        self._reached = best.cell or self._reached
        self._memory.note(decision, best)
        return best

    def _best(self, decision: Decision) -> Option:
        options, sight = decision.options, decision.sight
        if sight is None:
            raise ValueError("SmartBot needs the sight that a live game gives")
        if sight.clock != self._clock:
            self._clock = sight.clock
            self._taken.clear()
        table = Valuation(sight, decision.side)
        if decision.question is Question.GENERAL:
            return self._pick(table, options)
        score = self._scorer(table, decision)
        may_decline = options[-1].act in _DECLINING
        best, best_score = options[-1], 0.01 if may_decline else float("-inf")
        for option in options[:-1] if may_decline else options:
            if not (may_decline and self._is_worn_out(decision, option)):
                # The jitter only breaks ties.
                found = score(option) + 0.001 * self._random.random()
                if found > best_score:
                    best, best_score = option, found
        if best.act not in _DECLINING:
            self._taken[self._key(decision, best)] += 1
        return best

    @staticmethod
    def _key(decision: Decision, option: Option) -> str | None:
        if option.act is Act.SKILL or option.act is Act.RECAST:
            return option.name or option.act
        return decision.source if decision.question is Question.AGREE else None

    def _is_worn_out(self, decision: Decision, option: Option) -> bool:
        key = self._key(decision, option)
        return self._taken[key] >= (_MOST_USES if key else _MOST_ACTIONS)

    def _pick(self, table: Valuation, options: tuple[Option, ...]) -> Option:
        def score(option: Option) -> float:
            general = table.sight.content.generals[option.name or ""]
            ratings = map(skill_rating, general.skills)
            skills = sum(max(one.fight + one.support, 1) for one in ratings)
            return HEALTH * general.hp + skills + self._random.gauss(0, 3)

        return max((self._random.choice(options) for _ in range(_SHORTLIST)), key=score)

    def _scorer(self, table: Valuation, decision: Decision) -> Score:
        sight, piece = table.sight, decision.piece or 0
        match decision.question:
            case Question.PLAY:
                return cardplay.playing(table, decision)
            case Question.ANSWER:
                return cardplay.answering(table, decision)
            case Question.CARD:
                return cardplay.choosing(table, decision, self._memory)
            case Question.DECLARE:
                return cardplay.declaring(table, decision)
            case Question.STRATEGY:
                return lambda option: self._strategy(table, option)
            case Question.SKILL:
                return lambda option: cardplay.skill_worth(table, option, sight.occasion())
            case Question.FIGHT:
                return lambda option: table.campaign.appetite(
                    table[piece], table[option.piece or 0]
                )
            case Question.RETREAT:
                return lambda _: table.worth((("you", Good.LEAVE, 1, ""),), Roles(piece))
            case Question.REVEAL:
                return lambda option: _revealing(table, piece, option)
            case Question.TARGET:
                return lambda option: table.worth(sight.aiming(), Roles(piece, None, option.piece))
            case Question.CELL:
                return _placing(table, piece, decision, self._reached)
        return _in_effect(table, decision)

    def _strategy(self, table: Valuation, option: Option) -> float:
        if option.cell is None:
            return cardplay.skill_worth(table, option, None) + self._random.gauss(0.6, 0.4)
        piece, campaign = table[option.piece or 0], table.campaign
        if option.act is Act.PLACE:
            return 3 + 0.3 * campaign.at(piece, option.cell)
        gain = campaign.gain(piece, option.cell, strikes=True)
        # Restlessness takes a general round whatever blocks its way, and out of any stand-off.
        restless = 0 if piece.is_lord and campaign.impatience < 10 else 0.1 * campaign.impatience
        return gain + restless * self._random.random()


def _revealing(table: Valuation, piece: int, option: Option) -> float:
    skills = (skill for skill in table[piece].skills if skill.name == option.name)
    stakes = [stake for skill in skills for one in skill.abilities for stake in one.outlook]
    roles = Roles(piece)
    return sum(
        amount * table.sign(table.pieces(who, roles, on_map=True)[0])
        for who, good, amount, _ in stakes
        if good == Good.EDGE and table.pieces(who, roles, on_map=True)
    )


def _placing(table: Valuation, chooser: int, decision: Decision, reached: str | None) -> Score:
    shifted, campaign = table.sight.shifted(), table.campaign
    piece = table[chooser if shifted is None else shifted]
    cells = [option.cell for option in decision.options if option.cell]
    worths = {cell: table.sign(piece) * campaign.at(piece, cell, shifted is None) for cell in cells}
    # An extra step is measured against the cell already reached.
    staying = campaign.at(piece, reached, strikes=True) if reached else 0
    return lambda option: worths[option.cell or ""] - staying


def _in_effect(table: Valuation, decision: Decision) -> Score:
    """Whether to go on, with whom, by which option and how far."""
    prospect = table.sight.prospect()
    if prospect is None:
        return lambda option: (
            (decision.intent or 1) * table.sign(table[option.piece or 0])
            if decision.question is Question.PIECE
            else 1
        )
    roles, outlooks = cardplay.roles_of(prospect), prospect.outlooks
    if decision.question is Question.OPTION:
        return lambda option: table.worth(outlooks[(option.number or 1) - 1], roles)
    declining = table.worth(outlooks[-1], roles)
    if decision.question is Question.PIECE:
        return lambda option: table.worth(outlooks[0], roles.choosing(option.piece)) - declining
    gain = table.worth(outlooks[0], roles) - declining
    # The outlook is of one. More is better, short of what could be the piece's whole health.
    costs_health = any(good == Good.HEALTH and amount < 0 for _, good, amount, _ in outlooks[0][:1])
    return lambda option: (option.number or 1) * (-1 if costs_health and option.number else gain)
