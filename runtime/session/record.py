"""What is kept of a game, and its form as JSON. docs/reference/formats.md describes that."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, get_args, get_origin

from sgc.runtime.model.decisions import Act, CardView, Option, Question, is_worth_asking
from sgc.runtime.session.chance import Chance
from sgc.runtime.session.snapshots import Data

_DETAILS = {"piece": int, "card": list, "cell": str, "name": str, "number": int}


class Damaged(Exception):
    """The data is not what sgc wrote."""


class SavedChoice(NamedTuple):
    # The player and the piece that were asked.
    side: int
    by: int | None
    question: Question
    option: Option
    # The id of a card that was picked blind. Its number on offer was a matter of chance.
    unseen: str = ""
    # The skill or card that was running.
    source: str | None = None
    # There was no other option.
    forced: bool = False
    # How long the log was at the time.
    lines: int = 0
    # It was no move of a person's own: it went with the one before, or the table made it for them.
    implied: bool = False

    @property
    def was_asked(self) -> bool:
        return not self.implied and is_worth_asking(self.question, self.forced)


class Snapshot(NamedTuple):
    # How many choices, chances and lines of the log came before it.
    choices: int
    chances: int
    lines: int
    state: Data


@dataclass(frozen=True)
class Record:
    seed: int
    choices: list[SavedChoice] = field(default_factory=list)
    chances: list[Chance] = field(default_factory=list)
    # The whole truth, and the log as each player may read it.
    log: list[str] = field(default_factory=list)
    player_logs: list[list[str]] = field(default_factory=list)
    # The latest. Before it, any from which play went on under other content or rules.
    snapshots: list[Snapshot] = field(default_factory=list)

    def before(self, place: int) -> "Record":
        """As it stood when that choice had yet to be made."""
        return replace(
            self,
            choices=self.choices[:place],
            log=self.log[: self.choices[place].lines],
            snapshots=[one for one in self.snapshots if one.choices <= place],
        )


def to_data(record: Record) -> Data:
    return {
        "seed": record.seed,
        "choices": list(map(choice_data, record.choices)),
        "chances": record.chances,
        "log": record.log,
        "censored": [
            {str(n): line for n, line in enumerate(lines) if line != record.log[n]}
            for lines in record.player_logs
        ],
        "snapshots": [one._asdict() for one in record.snapshots],
    }


def choice_data(choice: SavedChoice) -> Data:
    data = choice._asdict() | {"question": choice.question.name, "act": choice.option.act.name}
    data |= {key: getattr(choice.option, key) for key in _DETAILS}
    data |= {"option": None} | {key: data[key] or None for key in ("unseen", "forced", "implied")}
    return {key: value for key, value in data.items() if value is not None}


def from_data(data: Mapping[str, Any]) -> Record:
    """Format 1 has only a seed, choices and a log."""
    log = take(data, "log", list[str])
    record = Record(
        take(data, "seed", int),
        list(map(_choice, take(data, "choices", list[dict[str, Any]]))),
        take(data, "chances", list[list[str]], []),
        log,
        [
            [lines.get(str(n), line) for n, line in enumerate(log)]
            for lines in take(data, "censored", list[dict[str, str]], [])
        ],
        [
            Snapshot(*(take(one, *pair) for pair in Snapshot.__annotations__.items()))
            for one in take(data, "snapshots", list[dict[str, Any]], [])
        ],
    )
    within = (
        0 <= one.choices <= len(record.choices)
        and 0 <= one.chances <= len(record.chances)
        and 0 <= one.lines <= len(log)
        for one in record.snapshots
    )
    if not (all(within) and all(record.chances)):
        raise Damaged
    return record


def _choice(data: Mapping[str, Any]) -> SavedChoice:
    details = {key: take(data, key, shape, None) for key, shape in _DETAILS.items()}
    match details["card"]:
        case [str(name), str(suit), int() | None as rank]:
            details["card"] = CardView(name, suit, rank)
        case list():
            raise Damaged
    question = Question.__members__.get(take(data, "question", str))
    act = Act.__members__.get(take(data, "act", str))
    if question is None or act is None:
        raise Damaged
    return SavedChoice(
        take(data, "side", int),
        take(data, "by", int, None),
        question,
        Option(act, **details),
        take(data, "unseen", str, ""),
        take(data, "source", str, None),
        take(data, "forced", bool, False),
        take(data, "lines", int, 0),
        take(data, "implied", bool, False),
    )


def take(data: Mapping[str, Any], key: str, shape: Any, *default: Any) -> Any:
    """The value of a key, which has to be of that type. Only one with a default may be absent."""
    if default and key not in data:
        return default[0]
    if not _fits(data.get(key), shape):
        raise Damaged
    return data[key]


def _fits(value: object, shape: Any) -> bool:
    if shape is Any:
        return True
    if type(value) is not (get_origin(shape) or shape):
        return False
    items = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return not get_args(shape) or all(_fits(item, get_args(shape)[-1]) for item in items)
