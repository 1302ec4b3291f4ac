"""The checked program, as typed data: every name and subject resolved, every choice explicit.

Its expressions are the vocabulary's terms. A field marked `WRITTEN` keeps the words that a node
came from, for card text and messages; the meaning is all in the other fields.
"""

from sgc.compiler.ir.abilities import (
    ANYWHERE,
    Ability,
    Action,
    Borrowing,
    Conversion,
    Head,
    Modifier,
    Trigger,
    Usage,
    in_force,
)
from sgc.compiler.ir.program import (
    SEATED,
    Card,
    DeckRow,
    Expectation,
    General,
    Goal,
    Mode,
    OtherGame,
    Pack,
    Program,
    Role,
    Skill,
    Test,
    Worded,
)
from sgc.compiler.ir.statements import (
    Block,
    Body,
    Choice,
    ChooseCards,
    ChooseCells,
    ChooseNumber,
    ChoosePieces,
    Do,
    Each,
    Gathering,
    Grant,
    If,
    Let,
    Menu,
    Offer,
    Option,
    Pick,
    Repeat,
    Statement,
    Step,
    Subject,
    in_turn,
)

# fmt: off
__all__ = [  # noqa: RUF022
    "ANYWHERE", "Ability", "Action", "Block", "Body", "Borrowing", "Card", "Choice", "ChooseCards",
    "ChooseCells", "ChooseNumber", "ChoosePieces", "Conversion", "DeckRow", "Do", "Each",
    "Expectation", "Gathering", "General", "Goal", "Grant", "Head", "If", "Let", "Menu", "Modifier",
    "Offer", "Option", "Pack", "Pick", "Program", "Repeat", "SEATED", "Skill", "Statement", "Step",
    "Subject", "Test", "Trigger", "Usage", "Worded", "in_force", "in_turn", "Mode", "OtherGame",
    "Role",
]
# fmt: on
