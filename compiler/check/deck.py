"""Builds the deck from the 牌堆 blocks and the cards that replace others in it."""

from sgc.compiler.check.world import World
from sgc.compiler.diagnostics import Fault, Report, did_you_mean
from sgc.compiler.ir import DeckRow
from sgc.compiler.syntax.tree import CardDef, DeckDef, Word


def build_deck(
    world: World, decks: list[DeckDef], cards: list[tuple[str, CardDef]], report: Report
) -> list[DeckRow]:
    """`cards` come with their packs, lowest pack first."""
    listed = {word.text for deck in decks for word, _, _ in deck.rows}
    replacements: dict[str, tuple[str, CardDef]] = {}
    for pack, card in cards:
        for word in card.replaces:
            with report.catching():
                for name in _replaced(world, word, listed):
                    earlier_pack, earlier = replacements.get(name, ("", card))
                    if earlier_pack == pack and earlier is not card:
                        message = f"【{name}】已经被【{earlier.name}】替换了。"
                        raise Fault(word.span, "duplicate", message)
                    if name != card.name:
                        replacements[name] = (pack, card)

    rows = []
    for deck in decks:
        for word, suit, rank in deck.rows:
            with report.catching():
                # A replacement can be replaced in its turn, but each card only once.
                chain = [word.text]
                while (step := replacements.get(chain[-1])) and step[1].name not in chain:
                    chain.append(step[1].name)
                card = world.card(Word(word.kind, chain[-1], word.span))
                rows.append(DeckRow(card.name, suit, card.rank or rank, word.text))
    return rows


def _replaced(world: World, word: Word, listed: set[str]) -> list[str]:
    if word.kind != "CARD":
        return world.named_by(word)
    if word.text not in listed and word.text not in world.cards:
        hint = did_you_mean(word.text, listed, "【】")
        raise Fault(word.span, "unknown-card", f"牌堆里没有【{word.text}】。", hint)
    return [word.text if word.text in listed else world.card(word).name]
