"""What a page may send, and how a message is refused."""

from collections.abc import Callable

from sgc.compiler.apps.table.scenes import Json

LONGEST_NAME = 20
# No hand or deck has so many cards.
_MOST_PICKS = 400
Shape = Callable[[object], bool]


class Refused(Exception):
    """The message has changed nothing."""

    def __init__(self, code: str, text: str) -> None:
        self.reply = {"type": "refused", "code": code, "text": text}


def stale(text: str = "局面已经变了，请按现在的提示重新选择。") -> Refused:
    return Refused("stale", text)


def forbidden(text: str) -> Refused:
    return Refused("forbidden", text)


def malformed(text: str = "这条消息的格式不对。") -> Refused:
    return Refused("malformed", text)


def _is(*shapes: type) -> Shape:
    return lambda value: type(value) in shapes


def _ids(value: object) -> bool:
    return isinstance(value, list) and len(value) <= _MOST_PICKS and all(map(_TEXT, value))


_NONE = type(None)
_TEXT, _NUMBER, _FLAG, _MAYBE = _is(str), _is(int), _is(bool), _is(bool, _NONE)
_FIELDS: dict[str, dict[str, Shape]] = {
    "pick": {"prompt": _TEXT, "options": lambda ids: bool(ids) and _ids(ids), "sure": _MAYBE},
    "unpick": {"prompt": _TEXT, "index": _NUMBER},
    "arrange": {"prompt": _TEXT, "top": _ids, "bottom": _ids},
    "confirm": {"prompt": _TEXT},
    "cancel": {"prompt": _TEXT},
    "prefer": {"skill": _TEXT, "value": lambda value: value in ("always", "never", "ask")},
    "mute": {"card": _TEXT, "on": _FLAG},
    "undo": {"seq": _NUMBER},
    "consent": {"agree": _FLAG},
    "uncover": {"seat": _NUMBER},
    "discards": {},
    "name": {"name": _TEXT},
    "bot": {"seat": _NUMBER, "bot": _is(str, _NONE)},
    "update": {"force": _MAYBE},
    "replay": {"step": _is(int, _NONE), "seat": _is(int, _NONE)},
}


def checked(message: object) -> Json:
    """With its `type` and every field of that type. One that was left out is None."""
    if not isinstance(message, dict) or not _TEXT(kind := message.get("type")):
        raise malformed()
    fields = _FIELDS.get(str(kind))
    if fields is None or not all(fits(message.get(name)) for name, fits in fields.items()):
        raise malformed()
    return {name: message.get(name) for name in ("type", *fields)}
