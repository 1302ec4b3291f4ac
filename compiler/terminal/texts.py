"""What each general, skill and card says, for a player who asks."""

from sgc.compiler import ir


class Texts:
    def __init__(self, program: ir.Program) -> None:
        self.generals = {one.source.name: one for one in program.generals}
        self.skills = {s.source.name: s for one in program.generals for s in one.skills}
        self.cards = {one.source.name: one for one in program.cards + program.events}

    def bracketed(self, name: str) -> str:
        return f"【{name}】" if name in self.cards else f"〖{name}〗"

    def summary(self, name: str) -> str:
        """One paragraph on a card or skill."""
        found = self.cards.get(name) or self.skills.get(name)
        return f"{self.bracketed(name)}{found.text}" if found else ""

    def explain(self, name: str) -> list[str]:
        """Everything of that name, with its rulings."""
        lines = []
        if general := self.generals.get(name):
            source = general.source
            lines.append(f"{name}：{source.faction}，{source.hp} 点体力。")
            lines += [
                f"〖{one.source.name}〗{'（衍生技）' * one.source.derived}{one.text}"
                for one in general.skills
            ]
        if skill := self.skills.get(name):
            lines.append(f"〖{name}〗{skill.text}")
            lines += [f"裁定：{ruling}" for ruling in skill.source.rulings]
        if card := self.cards.get(name):
            lines.append(f"【{name}】（{card.source.category}）{card.text}")
            lines += [f"裁定：{ruling}" for ruling in card.source.rulings]
        return lines
