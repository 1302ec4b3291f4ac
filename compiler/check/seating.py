"""Checks the pieces that a test puts on the table, and finds cells for those without one."""

from dataclasses import replace

from sgc.compiler.check.specs import card_spec
from sgc.compiler.check.world import World
from sgc.compiler.diagnostics import Fault
from sgc.compiler.source import Span
from sgc.compiler.syntax.folding import fold
from sgc.compiler.syntax.tree import GeneralDef, Phrase, Word
from sgc.runtime.model.board import SOUTH, STANDARD, Board
from sgc.runtime.model.terms import EQUIPMENT, Area, Category
from sgc.runtime.scenario.model import Scenario, Seat

_AREAS = {"手牌": Area.HAND, "装备": Area.EQUIPMENT, "判定区": Area.DELAYED}
_FIRST_CELLS = ("b2", "a2")


def read_seated(world: World, line: Phrase) -> Seat:
    if world.mode is None:
        hint = "写“我方”或“敌方”；要用身份，先写一行“模式：身份局”。"
        raise Fault(line.word(0).span, "bad-test", "地图模式里没有身份。", hint)
    role = world.mode.role(line.word(0))
    seat = read_seat(world, line, 0, role.extra_hp)
    seat.role = role.name
    return seat


def check_table(world: World, scenario: Scenario, entrances: list[Phrase], span: Span) -> None:
    """Any roles may sit together, whatever the mode's 座次 are."""
    assert world.mode is not None
    roles = [world.mode.role(line.word(0)) for line in entrances]
    teams = {
        seat if role.is_alone else world.mode.role(role.team) if role.team else role
        for seat, role in enumerate(roles)
    }
    if len(teams) < 2:
        hint = f"每人一行，如“{world.mode.roles[0].name} 甲：武将名”。"
        raise Fault(span, "bad-test", "桌上至少要有两个阵营的角色。", hint)


def read_seat(world: World, line: Phrase, side: int, extra_hp: int = 0) -> Seat:
    general = world.general(line.word(2))
    seat = Seat(fold(line.word(1).text), side, general.name)
    for setting in line.parts[3:]:
        if isinstance(setting, Word) and setting.kind == "gender":
            seat.gender = setting.text.removesuffix("性")
        elif isinstance(setting, Word):
            seat.is_lord |= setting.text == "主公"
            seat.standby |= setting.text == "待命"
            seat.face_up &= setting.text != "暗置"
            seat.chained |= setting.text == "横置"
            seat.flipped |= setting.text == "翻面"
            seat.fighting &= setting.text in ("主公", "横置", "翻面")
        elif setting and setting.name == "marked":
            seat.marks[setting.word(1).text] = int(setting.word(0).text)
        elif setting and setting.name == "piled_up":
            specs = [card_spec(world, setting.word(n)) for n in range(1, len(setting.parts))]
            seat.cards.setdefault(f"“{world.pile(setting.word(0))}”", []).extend(specs)
        elif setting and setting.name == "position":
            seat.cell = world.cell(setting.word(0))
        elif setting and setting.name == "health":
            seat.hp = int(setting.word(0).text)
            seat.max_hp = int(setting.word(1).text) if setting.parts[1] else None
            most = general.max_hp + extra_hp if seat.max_hp is None else seat.max_hp
            if not general.broken and not 1 <= seat.hp <= most:
                message = f"{general.name}的体力应在1到{most}之间。"
                raise Fault(setting.span, "bad-number", message, "不写“体力”就是开局的体力。")
        elif setting and setting.name == "shielded":
            seat.shield = int(setting.word(0).text)
        elif setting and setting.name == "skilled":
            _change_skills(world, seat, setting, general)
        elif setting:
            _hold(world, seat, setting)
    if seat.standby and (seat.cell or seat.is_lord):
        hint = "去掉“待命”，或者去掉“位于”和“主公”。"
        raise Fault(line.span, "bad-test", "待命的武将不在地图上，也不能是主公。", hint)
    if seat.is_lord and not seat.face_up:
        raise Fault(line.span, "bad-test", "主公总是明置的。", "去掉“暗置”。")
    return seat


def _change_skills(world: World, seat: Seat, setting: Phrase, general: GeneralDef) -> None:
    for word in map(setting.word, range(1, len(setting.parts))):
        word = replace(word, text=world.spelling("SKILL", word.text))
        if setting.word(0).text == "拥有":
            seat.gained.append((world.skill_owner(word, general).name, word.text))
        elif general in world.skill_owners(word):
            seat.lost.append(word.text)
        else:
            message = f"{general.name}本来就没有〖{word.text}〗。"
            raise Fault(word.span, "bad-test", message, "“没有”后面写这名武将自己的技能。")


def _hold(world: World, seat: Seat, setting: Phrase) -> None:
    area = _AREAS[setting.word(0).text]
    held = seat.cards.setdefault(area, [])
    for index in range(1, len(setting.parts)):
        word = setting.word(index)
        spec = card_spec(world, word)
        category = world.cards[spec.name].category
        if area is Area.EQUIPMENT:
            taken = any(world.cards[other.name].category == category for other in held)
            fits = category in EQUIPMENT and not taken
        else:
            taken = any(other.name == spec.name for other in held)
            fits = area is Area.HAND or (category == Category.DELAYED and not taken)
        if not fits:
            why = "已经有同类的牌" if taken else "不能放这种牌"
            hint = f"要让角色拿着它，请写“手牌【{spec.name}】”。"
            raise Fault(word.span, "bad-test", f"【{spec.name}】放不进{area}：那里{why}。", hint)
        held.append(spec)


def check_seats(world: World, scenario: Scenario, entrances: list[Phrase], span: Span) -> None:
    assert world.board is not None
    seats, on_the_map = scenario.seats, isinstance(scenario.start, int)
    for index, (seat, entrance) in enumerate(zip(seats, entrances, strict=True)):
        seat.fighting &= not on_the_map
        has_state = seat.chained or seat.flipped or seat.shield is not None
        if not seat.fighting and (seat.cards or seat.hp or has_state):
            hint = "遭遇战开始时才发牌，体力也总是满的。"
            raise Fault(
                entrance.span, "bad-test", f"{seat.label}不在遭遇战中，没有牌和体力。", hint
            )
        if seat.cell and any(other.cell == seat.cell for other in seats[:index]):
            raise Fault(entrance.span, "bad-test", f"{seat.cell}上已经有角色了。", "请换一个格子。")
        if seat.is_lord and any(one.is_lord and one.side == seat.side for one in seats[:index]):
            raise Fault(entrance.span, "bad-test", "一方只能有一名主公。", "去掉一个“主公”。")
        if scenario.start == seat.label and not seat.fighting:
            hint = "改从一名交战的角色的回合开始，或者写“从我方的战略回合开始”。"
            raise Fault(entrance.span, "bad-test", f"{seat.label}不在遭遇战中，没有回合。", hint)
    sides = {seat.side for seat in seats if seat.fighting or on_the_map}
    if SOUTH not in sides or (len(sides) < 2 and not on_the_map):
        hint = "如“我方 甲：……”和“敌方 乙：……”；只测地图则写“从我方的战略回合开始”。"
        raise Fault(span, "bad-test", "遭遇战的双方至少各要有一名角色。", hint)
    _place(world.board, seats, span)


def _is_plain(board: Board, cell: str) -> bool:
    """Land; or on a map that has none, anywhere that is nobody's."""
    land = STANDARD[0].name
    return board.terrain[cell] == land if board.find(land) else board.owner[cell] is None


def _place(board: Board, seats: list[Seat], span: Span) -> None:
    """Each side's first piece gets its usual cell, and the rest free land near their own end."""
    firsts = [next((seat for seat in seats if seat.side == side), None) for side in (0, 1)]
    for seat in [*filter(None, firsts), *seats]:
        if seat.cell or seat.standby:
            continue
        land = [cell for cell in board.cells if _is_plain(board, cell)][
            :: 1 if seat.side == SOUTH else -1
        ]
        usual = [_FIRST_CELLS[seat.side]] if seat is firsts[seat.side] else []
        taken = {other.cell for other in seats}
        seat.cell = next((c for c in usual + land if c in board.cells and c not in taken), None)
        if seat.cell is None:
            raise Fault(span, "bad-test", f"没有空的陆地留给{seat.label}。", "用“位于”指定格子。")
