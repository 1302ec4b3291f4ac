"""Checks a 测试 block, and turns it into a table, steps and expectations."""

from dataclasses import replace

from sgc.compiler import ir
from sgc.compiler.check import binders, needs
from sgc.compiler.check.lowering import Lowering
from sgc.compiler.check.scope import YOURSELF, Scope
from sgc.compiler.check.seating import check_seats, check_table, read_seat, read_seated
from sgc.compiler.check.specs import card_spec
from sgc.compiler.check.world import World
from sgc.compiler.diagnostics import Fault, Report
from sgc.compiler.syntax.folding import fold, name_key
from sgc.compiler.syntax.tree import Node, Phrase, TestDef, Word, nodes, printed
from sgc.compiler.vocabulary.spelling import say
from sgc.compiler.vocabulary.terms import (
    Term,
)
from sgc.runtime import Act
from sgc.runtime.scenario.model import Choice, Laid, Scenario, Step

_TEAMS = {"我方": 0, "敌方": 1}
_OF_THE_MAP = (
    *("pool", "palace", "token_on", "points_set", "position"),
    *("play_move", "play_place", "play_fight"),
)
_MAP_WORDS = (*_TEAMS, "主公", "遭遇战外", "待命", "暗置", "撤退", "明置", "结束战略回合")
_ONLY_ON_MAP = "有“模式：”的测试里，角色写成“身份 称呼：武将”，如“主公 甲：游侠”，也没有地图。"


def check_test(world: World, test: TestDef, report: Report) -> ir.Test:
    reader = _Reader(world, Scenario(test.name, test.span.file.path))
    errors = report.error_count
    for line in test.lines:
        with report.catching():
            reader.read(line)
    if report.error_count == errors and not test.broken:
        with report.catching():
            reader.finish(test)
    return ir.Test(reader.scenario, reader.script)


def _refuse_map(line: Phrase, mode: str) -> None:
    for node in nodes(line):
        is_word = isinstance(node, Word) and node.kind in ("team", "status", "plain_play")
        said = node.text if isinstance(node, Word) else node.name
        if said in (_MAP_WORDS if is_word else _OF_THE_MAP):
            raise Fault(node.span, "bad-test", f"{mode}里不能写“{node.span.text}”。", _ONLY_ON_MAP)


def _actor(word: Word) -> str | int:
    return _TEAMS[word.text] if word.kind == "team" else word.text


class _Reader:
    def __init__(self, world: World, scenario: Scenario) -> None:
        self.world = world
        self.scenario = scenario
        self.script: list[Step | ir.Expectation] = []
        self.entrances: list[Phrase] = []
        self.settings: set[str] = set()
        self._open_pile = ""

    def read(self, line: Phrase) -> None:
        if line.name == "expect":
            self.script.append(self._check(line))
        elif line.name == "plays":
            self.script.append(self._step(line))
        elif self.script:
            hint = "把这一行移到第一个步骤的上面。"
            raise Fault(line.span, "misplaced", "布置要写在所有步骤和“应有”之前。", hint)
        else:
            self._setting(line)
            self._open_pile = line.word(0).text if line.name == "stack" else ""

    def _setting(self, line: Phrase) -> None:
        scenario, world = self.scenario, self.world
        words = [part for part in line.parts if isinstance(part, Word)]
        if world.mode:
            _refuse_map(line, world.mode.name)
        if line.name == "in_mode":
            self._once("模式", line)
        elif line.name == "role_seat":
            self._once(fold(words[1].text), words[1])
            scenario.seats.append(read_seated(world, line))
            self.entrances.append(line)
        elif line.name == "seat":
            self._once(fold(words[1].text), words[1])
            scenario.seats.append(read_seat(world, line, _TEAMS[words[0].text]))
            self.entrances.append(line)
        elif line.name == "stack":
            # A long pile may go on in the next line.
            if words[0].text != self._open_pile:
                self._once("弃牌堆" if words[0].text == "弃牌堆" else "牌堆", line)
            cards = [card_spec(world, word, events=words[0].text != "弃牌堆") for word in words[1:]]
            if words[0].text == "弃牌堆":
                scenario.discard += cards
            else:
                scenario.deck_top += cards
                scenario.whole_deck = words[0].text == "牌堆顶"
        elif line.name == "pool":
            self._once("武将池", line)
            scenario.pool = [world.general(word).name for word in words if fold(word.text) != "无"]
        elif line.name == "palace":
            cell = world.cell(words[0])
            board = world.board
            walled = (
                [c for c in board.cells if board.at(c).durability or board.at(c).is_throne]
                if board
                else []
            )
            if cell not in walled:
                hint = f"有耐久值的是{'、'.join(walled)}。"
                raise Fault(words[0].span, "bad-test", f"{cell}的地形没有耐久值。", hint)
            scenario.durability[cell] = int(words[1].text)
        elif line.name == "token_on":
            count = int(line.word(2).text) if line.parts[2] else 1
            name = world.token(
                replace(line.word(3), text=world.spelling("TOKEN", line.word(3).text))
            )
            laid = Laid(world.cell(words[0]), words[1].text, name, count, bool(line.parts[4]))
            scenario.tokens.append(laid)
        elif line.name == "points_set":
            self._once("行动点", line)
            scenario.points = int(words[0].text)
        else:
            self._once("从……开始", line)
            scenario.start, scenario.is_playing = _actor(words[0]), line.name == "from_play"

    def _once(self, key: str, node: Node) -> None:
        if key in self.settings:
            hint = "每项布置只写一次；每名角色要有自己的称呼，如甲、乙、丙。"
            raise Fault(node.span, "duplicate", f"“{key}”在这个测试里写了两次。", hint)
        self.settings.add(key)

    def _check(self, line: Phrase) -> ir.Expectation:
        condition = line.phrase(0)
        for lack in needs.of_the_map(condition) if self.world.mode else ():
            raise Fault(lack.span, "bad-test", f"{lack.why}，这个模式没有。", _ONLY_ON_MAP)
        actual = tuple((one.span.text, self._probe(one)) for one in _measured(condition))
        return ir.Expectation(condition.span.text, line.span.line, self._probe(condition), actual)

    def _probe(self, node: Node) -> Term:
        lowering = Lowering(Scope(self.world, named={"no you": YOURSELF}))
        return binders.doable(lowering.binders, lowering.term(node))

    def _step(self, line: Phrase) -> Step:
        if self.world.mode:
            _refuse_map(line, self.world.mode.name)
        choices = [choice for play in line.parts[2:] if play for choice in self._choices(play)]
        forbidden = line.parts[1] is not None
        return Step(line.span.text, line.span.line, _actor(line.word(0)), tuple(choices), forbidden)

    def _choices(self, play: Node) -> list[Choice]:
        if isinstance(play, Word):
            return [Choice(Act.SKILL if play.text == "明置" else Act(play.text))]
        if play.name == "play_skill":
            index = int(play.word(1).text) if play.parts[1] else None
            return [Choice(Act.SKILL, name=self._ability_name(play.word(0)), index=index)]
        world, last = self.world, play.word(-1)
        match play.name:
            case "play_use":
                aim = play.parts[0]
                aims = tuple(map(say, filter(None, aim.parts))) if isinstance(aim, Phrase) else ()
                return [Choice(Act.USE, card_spec(world, last), targets=aims)]
            case "play_respond":
                return [Choice(Act.PLAY, card_spec(world, last))]
            case "play_recast":
                return [Choice(Act.RECAST, card_spec(world, last))]
            case "play_move" | "play_place":
                act = Act.MOVE if play.name == "play_move" else Act.PLACE
                return [Choice(act, cell=world.cell(last))]
            case "play_fight":
                return [Choice(Act.FIGHT, piece=last.text)]
        return [self._pick(play.word(index)) for index in range(len(play.parts))]

    def _pick(self, word: Word) -> Choice:
        match word.kind:
            case "CARD":
                return Choice(Act.PICK, card_spec(self.world, word))
            case "CELL":
                return Choice(Act.PICK, cell=self.world.cell(word))
            case "NUMBER":
                return Choice(Act.PICK, index=int(word.text))
            case "PIECE":
                return Choice(Act.PICK, piece=word.text)
        return Choice(Act.PICK, name=word.text)

    def _ability_name(self, word: Word) -> str:
        """A skill's name or an equipment's, in either kind of brackets."""
        if (name := self.world.spelling("CARD", word.text)) in self.world.cards:
            return name
        world = self.world
        rules = [*world.map_rules.values(), *world.terrains.values()]
        for skill in [*printed(filter(None, [world.mode])), *rules]:
            if name_key(skill.name) == name_key(word.text):
                return skill.name
        name = self.world.spelling("SKILL", word.text)
        self.world.skill_owners(Word("SKILL", name, word.span))
        return name

    def finish(self, test: TestDef) -> None:
        scenario = self.scenario
        check = check_table if self.world.mode else check_seats
        check(self.world, scenario, self.entrances, test.span)
        if isinstance(scenario.start, int) and scenario.discard:
            hint = "删掉“弃牌堆”那一行，或者改从某名角色的回合开始。"
            raise Fault(test.span, "bad-test", "从战略回合开始的测试没有弃牌堆。", hint)
        if scenario.points is not None and not isinstance(scenario.start, int):
            hint = "加上一行“从我方的战略回合开始”，或者删掉“行动点”那一行。"
            raise Fault(test.span, "bad-test", "只有从战略回合开始的测试才能设置行动点。", hint)
        if not any(isinstance(one, ir.Expectation) or one.forbidden for one in self.script):
            hint = "加上一行，如“应有：甲的手牌数为2”。"
            raise Fault(test.span, "bad-test", "这个测试什么也没有检查。", hint)


def _measured(condition: Phrase) -> list[Node]:
    """The numbers that a condition compares."""
    if condition.name in ("all_of", "any_of"):
        return _measured(condition.phrase(0)) + _measured(condition.phrase(1))
    return [condition.node(0)] if condition.name == "compare" else []
