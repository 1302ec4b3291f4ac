"""What each general, skill, card, terrain and map rule says, for a player who asks."""

from sgc.compiler import ir
from sgc.compiler.backends.legend import Key, legend
from sgc.compiler.wording.roles import role_text


def _text(one: ir.Worded) -> str:
    return "（只印不玩）" * one.paper + one.text.replace("\n", " ")


def _rulings(one: ir.Worded) -> list[str]:
    return [f"裁定：{ruling}" for ruling in one.source.rulings]


def _terrain(key: Key) -> str:
    return f"地形“{key.name}”（{key.facts.symbol}）：{_text(key.rule)}{key.purpose}"


class Texts:
    def __init__(self, program: ir.Program) -> None:
        self.generals = {one.source.name: one for one in program.generals}
        self.skills = {s.source.name: s for one in program.generals for s in one.skills}
        self.mode = program.mode
        self.skills |= {one.source.name: one for one in (self.mode.skills if self.mode else ())}
        self.cards = {one.source.name: one for one in program.cards + program.events}
        self._legend = {key.name: key for key in legend(program)}
        # Only those that the rulebook does not tell of.
        self.terrains = [name for name, key in self._legend.items() if not key.is_usual]
        self.map_rules = {one.source.name: one for one in program.map_rules}

    def is_of_the_map(self, name: str | None) -> bool:
        """A skill or card of the same name comes first."""
        is_other = name in self.skills or name in self.cards
        return not is_other and (name in self.map_rules or name in self._legend)

    def bracketed(self, name: str) -> str:
        if self.is_of_the_map(name):
            return f"{'规则' if name in self.map_rules else '地形'}“{name}”"
        return f"【{name}】" if name in self.cards else f"〖{name}〗"

    def summary(self, name: str) -> str:
        """One paragraph on a card or skill, or else a map rule or terrain."""
        if self.is_of_the_map(name):
            return (self.explain_rule(name) or self.explain_terrain(name))[0]
        found = self.cards.get(name) or self.skills.get(name)
        return f"{self.bracketed(name)}{_text(found)}" if found else ""

    def explain_terrain(self, name: str) -> list[str]:
        key = self._legend.get(name)
        return [_terrain(key), *_rulings(key.rule)] if key else []

    def explain_rule(self, name: str) -> list[str]:
        rule = self.map_rules.get(name)
        return [f"规则“{name}”：{_text(rule)}", *_rulings(rule)] if rule else []

    def role(self, name: str) -> list[str]:
        for role in self.mode.roles if self.mode else ():
            if self.mode and role.source.name == name:
                skills = [self.summary(one.source.name) for one in role.skills]
                return [f"{name}：{role_text(self.mode, role)}", *skills]
        return []

    def general(self, name: str) -> list[str]:
        lines = []
        if general := self.generals.get(name):
            source = general.source
            shield = f"，{source.shield} 点护甲" * bool(source.shield)
            lines.append(f"{name}：{'/'.join(source.factions)}，{source.health} 点体力{shield}。")
            lines += [
                f"〖{one.source.name}〗{'（衍生技）' * one.source.derived}{_text(one)}"
                for one in general.skills
            ]
        return lines

    def explain(self, name: str) -> list[str]:
        """Everything of that name, with its rulings."""
        lines = self.general(name) + self.role(name)
        if skill := self.skills.get(name):
            lines.append(f"〖{name}〗{_text(skill)}")
            lines += _rulings(skill)
        if card := self.cards.get(name):
            lines.append(f"【{name}】（{card.source.category}）{_text(card)}")
            lines += _rulings(card)
        return lines + self.explain_terrain(name) + self.explain_rule(name)
