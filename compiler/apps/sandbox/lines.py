"""The lines of a 测试 block."""

from collections.abc import Iterable, Iterator, Sequence

from sgc.compiler.apps.sandbox.following import Answer
from sgc.runtime.model.content import Content
from sgc.runtime.model.decisions import DECLINING, Act, Question
from sgc.runtime.model.terms import Area, rank_letter
from sgc.runtime.modes.seated.mode import SeatedMode
from sgc.runtime.scenario.actor import Actor
from sgc.runtime.scenario.model import CardSpec, Choice, Scenario, Seat

_TEAMS = ("我方", "敌方")
_SIGNS = {"黑桃": "♠", "红桃": "♥", "梅花": "♣", "方块": "♦"}
_AREAS: dict[str, str] = {Area.HAND: "手牌", Area.EQUIPMENT: "装备"}
_LONGEST_REMARK, _CARDS_A_LINE = 24, 8


def _card(spec: CardSpec) -> str:
    rank = rank_letter(spec.rank) if spec.suit and spec.rank else ""
    return f"【{spec.name}{_SIGNS.get(spec.suit or '', '')}{rank}】"


def _cards(specs: Iterable[CardSpec]) -> str:
    return "、".join(map(_card, specs))


def _pile(name: str, specs: list[CardSpec]) -> Iterator[str]:
    for start in range(0, len(specs), _CARDS_A_LINE):
        yield f"{name}：{_cards(specs[start : start + _CARDS_A_LINE])}"


def setting_lines(content: Content, scenario: Scenario) -> Iterator[str]:
    if content.table:
        yield f"模式：{content.table.name}"
    on_map = isinstance(scenario.start, int)
    for seat, usual in zip(scenario.seats, _usual_health(content, scenario), strict=True):
        settings = [seat.general, *_settings(seat, usual, on_map)]
        yield f"{seat.role or _TEAMS[seat.side]} {seat.label}：{'，'.join(settings)}"
    for cell, left in scenario.durability.items():
        yield f"{cell}的耐久值：{left}"
    for one in scenario.tokens:
        how = "暗置" if one.face_down else "放置"
        yield f"{one.cell}上：{one.owner}{how}的{one.count}枚“{one.name}”"
    if not (scenario.deck_top or scenario.whole_deck):
        yield "牌堆：无"
    yield from _pile("牌堆顶" if scenario.whole_deck else "牌堆", scenario.deck_top)
    yield from _pile("弃牌堆", scenario.discard)
    if scenario.pool is not None:
        yield f"武将池：{'、'.join(scenario.pool) or '无'}"
    yield from _start_lines(scenario)


def _usual_health(content: Content, scenario: Scenario) -> list[tuple[int, int, int]]:
    """The 体力, its limit and the 护甲 that each piece has unless the test says otherwise."""
    game = Actor(content, scenario, ()).layout.game
    if isinstance(game.mode, SeatedMode):
        # A role may add to them.
        game.mode.begin()
    return [(piece.hp, piece.max_hp, piece.general.shield) for piece in game.pieces]


def _settings(seat: Seat, usual: tuple[int, int, int], on_map: bool) -> Iterator[str]:
    hp, max_hp, shield = usual
    yield from ["主公"] * seat.is_lord + [f"位于{seat.cell}"] * bool(seat.cell)
    yield from ["待命"] * seat.standby + ["暗置"] * (not seat.face_up)
    if not seat.fighting:
        yield from ["遭遇战外"] * (seat.face_up and not (seat.standby or on_map))
    elif (seat.hp, seat.max_hp) != (hp, max_hp):
        yield f"体力{seat.hp}" + f"/{seat.max_hp}" * (seat.max_hp != max_hp)
    yield from [f"护甲{seat.shield}"] * (seat.shield not in (None, shield))
    yield from ["横置"] * seat.chained + ["翻面"] * seat.flipped
    for word, names in (("拥有", [name for _, name in seat.gained]), ("没有", seat.lost)):
        if names:
            yield word + "、".join(f"〖{name}〗" for name in names)
    yield from (f"{count}枚“{name}”标记" for name, count in seat.marks.items())
    yield from (_AREAS.get(place, place) + _cards(specs) for place, specs in seat.cards.items())


def _start_lines(scenario: Scenario) -> Iterator[str]:
    start, first = scenario.start, scenario.seats[0]
    if isinstance(start, int):
        yield f"从{_TEAMS[start]}的战略回合开始"
        yield from [f"行动点：{scenario.points}"] * (scenario.points is not None)
    elif not scenario.is_playing:
        yield f"从{start}的回合开始"
    elif start != first.label or first.side:
        yield f"从{start}的出牌阶段开始"


def step_lines(content: Content, answers: Sequence[Answer]) -> list[str]:
    """A line for each action, with what its actor then picks for it."""
    lines: list[list[Answer]] = []
    for answer in answers:
        last = lines[-1][-1] if lines else None
        is_open = last and last.option.act not in DECLINING and not _remark(last)
        if is_open and last and last.actor == answer.actor and answer.option.act is Act.PICK:
            lines[-1].append(answer)
        else:
            lines.append([answer])
    return [_step(content, line) for line in lines]


def _step(content: Content, answers: list[Answer]) -> str:
    actor = answers[0].actor
    text = _TEAMS[actor] if isinstance(actor, int) else actor
    for last, answer in zip([None, *answers], answers, strict=False):
        assert answer.choice
        said = _choice(content, answer.choice, answer.question)
        if last and last.option.act is Act.PICK and last.question is answer.question:
            text += "、" + said.removeprefix(Act.PICK)
        else:
            text += "，" * bool(last) + said
    return text + f"  # {remark}" if (remark := _remark(answers[-1])) else text


def _remark(answer: Answer) -> str:
    """What an option that is picked by its number says."""
    is_numbered = answer.choice and answer.choice.index and answer.option.act is Act.PICK
    if not is_numbered or answer.question is Question.NUMBER:
        return ""
    text = " ".join((answer.option.name or "").split())
    return text if len(text) <= _LONGEST_REMARK else text[:_LONGEST_REMARK] + "……"


def _choice(content: Content, choice: Choice, question: Question) -> str:
    act, index = choice.act, choice.index
    which = "" if index is None else str(index) if question is Question.NUMBER else f"第{index}项"
    if act is Act.SKILL:
        is_equipment = choice.name in content.cards
        return f"发动【{choice.name}】{which}" if is_equipment else f"发动〖{choice.name}〗{which}"
    if act is Act.FIGHT:
        return f"对{choice.piece}{act}"
    aim = f"对{'、'.join(choice.targets)}" * bool(choice.targets)
    what = _card(choice.card) if choice.card else choice.piece or choice.cell or choice.name
    return f"{aim}{act}{what or which}"
