"""Makes up well-typed skills, by recombining the parts of the vocabulary's own examples."""

import re
from dataclasses import replace
from functools import cache
from random import Random

from sgc import grammar
from sgc.compiler.backends.python.loader import load
from sgc.compiler.syntax.tree import Word, phrases
from sgc.compiler.vocabulary import ENTRIES
from sgc.compiler.vocabulary.entry import SlotType, Sort
from sgc.compiler.vocabulary.examples import example_line
from sgc.compiler.vocabulary.spelling import say
from tests.helpers.audit import play_with
from tests.helpers.support import compiled, general

# What the examples refer to by name.
NAMED = (
    "随机事件 某个事件\n  效果：摸一张牌\n"
    + general("某人")
    + "  技能 某个技能\n    结束阶段，你可以将一张手牌置于武将牌上，称为“粮”\n"
    + "  衍生技 某个技能·改\n    结束阶段，你可以摸一张牌\n"
)


def holder(name, entry, line):
    if entry.refers == "equipment":
        return f"防具 {name}\n  {line}\n牌堆 {name}\n  【{name}】：黑桃 1 2 3 4 5 6 7 8 9\n"
    if entry.refers == "terrain":
        return f"地形 {name}\n  符号：试\n  {line}\n"
    return general(name, line)


# The map game has no roles, so these are tried at a table.
OF_ROLES = ("of_role", "has_role", "role_won")
ON_THE_MAP = {name: entry for name, entry in ENTRIES.items() if name not in OF_ROLES}


def holders(lines):
    return NAMED + "".join(holder(name, ENTRIES[name], line) for name, line in lines.items())


@cache
def examples():
    return compiled(holders({name: example_line(one) for name, one in ON_THE_MAP.items()}))


@cache
def seated_examples(mode):
    """Of all of them, those that the mode does not leave out."""
    lines = {name: example_line(entry) for name, entry in ENTRIES.items()}
    return compiled(holders(lines), mode=mode)


def written(compilation):
    """The skill, card or terrain that holds each entry's example, by the entry's name."""
    program = compilation.program
    skills = {g.source.name: g.skills[0] for g in program.generals if g.source.name in ENTRIES}
    others = [*program.cards, *program.terrains]
    return skills | {one.source.name: one for one in others if one.source.name in ENTRIES}


@cache
def stock():
    """The phrases that make sense anywhere, which are those whose example is a fragment."""
    found = {}
    for name, entry in ON_THE_MAP.items():
        if "，" not in entry.example and not entry.refers and name != "timed":
            source = written(examples())[name].source
            found[name] = next(one for one in phrases(source) if one.name == name)
    return found


@cache
def rule_of():
    return {rule.name: rule.origin for rule in reversed(grammar.load().rules)}


SETTLED = ["你", "当前回合角色", "己方主公", "敌方主公", "你的下家"]
QUANTIFIED = ["一名{}", "每名{}", "至多两名{}", "任意名{}", "所有{}"]
ROLES = ["角色", "其他角色", "敌军", "友军", "武将"]
# The rules whose phrases can stand in for each other with no thought for what is around them.
INTERCHANGEABLE = ("state", "attribute", "noun", "quality", "place", "amount")
# Their parts can be only some of the phrases of their rule.
_FIXED = ("selection", "duel_answers")
DURATIONS = ["本阶段", "本回合", "本轮", "本场遭遇战", "直到你的下回合开始", "你的下回合内"]


class SkillMaker:
    def __init__(self, random):
        self.random = random

    def one(self, sort=None, rule=None):
        names = [n for n in stock() if ENTRIES[n].sort is sort or rule_of()[n] == rule]
        return self.vary(stock()[self.random.choice(names)])

    def vary(self, phrase):
        slots = ENTRIES[phrase.name].slots
        parts = (self.part(phrase, *pair) for pair in zip(slots, phrase.parts, strict=True))
        return replace(phrase, parts=tuple(parts))

    def part(self, parent, slot, part):
        """Something else of the same type, half of the time."""
        random = self.random
        if part is None or random.random() < 0.5:
            return part
        if isinstance(part, Word):
            if part.kind == "NUMBER" and ENTRIES[parent.name].sort is not Sort.PIECE:
                return replace(part, kind="TEXT", text=random.choice(["0", "2", "3", "X"]))
            return part
        if parent.name == "swap_of_two":
            return part
        if slot.type is SlotType.PIECE and ENTRIES[parent.name].sort is Sort.ACTION:
            # The same cards cannot go to each of several pieces.
            is_given = ENTRIES[parent.name].slots[0].type is SlotType.CARDS
            return Word("TEXT", self.piece(several=not is_given), part.span)
        if rule_of()[part.name] in INTERCHANGEABLE and parent.name not in _FIXED:
            return self.one(rule=rule_of()[part.name])
        return self.vary(part)

    def piece(self, several=True):
        random = self.random
        if random.random() < 0.3:
            return random.choice(SETTLED)
        trait = f"{say(self.one(rule='state'))}的" if random.random() < 0.3 else ""
        return random.choice(QUANTIFIED[: None if several else 1]).format(
            trait + random.choice(ROLES)
        )

    def step(self):
        verb = say(self.one(Sort.ACTION))
        # 交换 with no partner is said only of two pieces at once.
        if verb in ("交换手牌", "交换装备区的牌"):
            return f"令两名角色{verb}"
        impersonal = verb.startswith(("结束", "取消", "对方"))
        return verb if impersonal or self.random.random() < 0.6 else f"令{self.piece()}{verb}"

    def block(self, depth):
        random, lines = self.random, []
        for _ in range(random.randint(1, 3)):
            shape = random.randrange(10 if depth else 5)
            if shape < 4:
                lines.append(self.step())
            elif shape == 4:
                lines.append(f"{random.choice(DURATIONS)}，{say(self.one(Sort.MODIFIER))}")
            elif shape == 5:
                lines += ["选择一项：", f"  {self.step()}", f"  {self.step()}"]
            else:
                head = [
                    f"若{say(self.one(Sort.CONDITION))}",
                    f"{self.piece()}可以",
                    f"依次对{self.piece()}执行",
                    "重复两次",
                ][shape - 6]
                lines += [f"{head}：", *self.indented(depth - 1)]
                if shape < 8 and random.random() < 0.5:
                    lines += ["否则：", *self.indented(depth - 1)]
        return lines

    def indented(self, depth):
        return [f"  {line}" for line in self.block(depth)]

    def skill(self):
        random = self.random
        timings = [e.example for n, e in ENTRIES.items() if e.sort is Sort.TIMING and n in stock()]
        wholes = [
            e.example for e in ON_THE_MAP.values() if "，" in e.example and "\n" not in e.example
        ]
        head = random.choice(["出牌阶段限一次", f"每回合限两次，当{random.choice(timings)}"])
        return "\n".join(
            [
                f"{head}{random.choice(['', '，你可以'])}：",
                *self.indented(2),
                say(self.one(Sort.MODIFIER)),
                random.choice([one for one in wholes if not re.search("X|此装备|此地形", one)]),
                f"X为{say(self.one(rule='operand'))}",
            ]
        )


def try_skills(seed, count=24):
    maker = SkillMaker(Random(seed))
    names = [f"造{number}" for number in range(count)]
    program = compiled(NAMED + "".join(general(name, maker.skill()) for name in names)).program
    content = load(program)
    skills = [content.generals[name].skills[0] for name in names]
    assert all(skill.__doc__.endswith("。") and "{" not in skill.__doc__ for skill in skills)
    fired = set()
    for start in range(0, count, 3):
        fired |= set(play_with(content, skills[start : start + 3], seed + start))
    return len(fired & {skill.name for skill in skills})
