"""The card wording of a timing."""

from sgc.compiler.syntax.tree import Timing
from sgc.compiler.vocabulary import ENTRIES
from sgc.compiler.vocabulary.spelling import numeral, say, say_subject


def _bare_phase(timing: Timing) -> str:
    """Nothing happens in these two phases but skills, so their names alone mean their start."""
    plain = not (timing.circumstance or timing.once or timing.nth) and timing.moment.text == "时"
    phase = timing.deed.word(0).text if plain and timing.deed.name == "phase_starts" else ""
    return phase if phase in ("准备阶段", "结束阶段") else ""


def say_timing(timing: Timing) -> str:
    deed = say(timing.deed)
    has_subject = getattr(ENTRIES[timing.deed.name], "subject", "")
    subject = say_subject(timing.subject) if has_subject else ""
    subject = "一名角色" if subject == "角色" else subject
    if (phase := _bare_phase(timing)) and subject == "你":
        return phase
    # 首次A或B后 is one count, so its deeds are said within one frame.
    moment = timing.moment.text if timing.deed in timing.kin[-1:] or not timing.kin else ""
    if timing.deed in timing.kin[1:]:
        return deed + moment
    when = say(timing.circumstance) if timing.circumstance else ""
    if timing.nth:
        period, number = timing.nth
        ordinal = "首次" if number == 1 else f"第{numeral(number).replace('两', '二')}次"
        when += (period.text if period else "") + ordinal
    if timing.once and deed.startswith("的"):
        deed = f"的下一{'场' if '遭遇战' in deed else '个'}{deed[1:]}"
    elif timing.once:
        when += "下一次"
    deed = deed.removeprefix("的") if subject == "其" or when else deed
    lead = "当" if has_subject or (timing.deed.parts and not deed.startswith(("本", "每"))) else ""
    return f"{lead}{subject}{when}{deed}{moment}"
