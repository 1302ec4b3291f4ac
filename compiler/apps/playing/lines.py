"""How seats, cards and lines of the log are written for a player."""

import re

from sgc.runtime import CardView
from sgc.runtime.model.board import SIDE_NAMES
from sgc.runtime.model.secrecy import UNSEEN_CARD
from sgc.runtime.model.table import seat_name
from sgc.runtime.model.terms import rank_letter

# A stored line is only text, and these open its headings: a strategic turn or round, and a turn.
STRATEGIC_TURN, TURN = "====", "——"
_UNSEEN = re.compile(f"{UNSEEN_CARD}(?:、{UNSEEN_CARD})+")


def player_name(player: int, is_seated: bool) -> str:
    return seat_name(player) if is_seated else SIDE_NAMES[player]


def face_of(card: CardView) -> str:
    """Suits are words, since a Chinese code page has no signs for them."""
    return card.suit + (rank_letter(card.rank) if card.rank else "")


def shortened(line: str) -> str:
    """Unseen cards are counted."""
    counted = _UNSEEN.sub(lambda found: f" {found[0].count(UNSEEN_CARD)} 张牌", line)
    return counted.replace("： ", "：")
