"""Damage, recovery and dying."""

from sgc.runtime.engine import modifiers, triggers
from sgc.runtime.field import fate
from sgc.runtime.fight import using
from sgc.runtime.model.cards import Cards
from sgc.runtime.model.happenings import Damage, Dying, Happening, Query
from sgc.runtime.model.pieces import Piece
from sgc.runtime.model.terms import Deed, Moment, Stat, whole


def damage(source: Piece, piece: Piece, amount: float, nature: str = "") -> bool:
    game = piece.game
    if not piece.fighting:
        return False
    if not source.alive:
        source = game.nobody
    use = game.frames.stack[-1].use
    card = use.card if use else Cards()
    own_card = card if use and use.piece is source else None
    base = whole(amount) + (use.bonus if use else 0)
    event = Damage(piece, source, base, nature, card, own_card)
    dealing = Query(source, own_card, piece, nature)

    if source and event.open:
        event.amount += modifiers.total(Stat.DAMAGE_DEALT, dealing)
        triggers.announce(Deed.DEALT, Moment.DURING, event)
    triggers.announce(Deed.DAMAGED, Moment.DURING, event)
    if event.open:
        taking = Query(piece, card, source, nature)
        event.amount += modifiers.total(Stat.DAMAGE_TAKEN, taking)
        event.amount = min([event.amount, *modifiers.numbers(Stat.DAMAGE_CAP, taking)])
    if not (event.open and piece.fighting):
        return False

    if use:
        using.restore_armour(piece, use)
    game.note("{}受到{}点{}伤害", piece, event.amount, nature)
    deeds = (Deed.DEALT, Deed.DAMAGED) if source else (Deed.DAMAGED,)
    for deed in deeds:
        game.periods.record(deed, event)
    sheltered = _shelter(piece) > 0 and not modifiers.holds(Stat.IGNORE_PALACE, dealing)
    _hurt(piece, event.amount, source, sheltered)
    for deed in deeds:
        triggers.announce(deed, Moment.AFTER, event)
    return True


def change_damage(event: Damage, change: float) -> bool:
    event.amount += int(change) if change == change else 0
    return True


def lose_hp(piece: Piece, amount: float) -> bool:
    if not piece.fighting or not whole(amount):
        return False
    piece.game.note("{}失去{}点体力", piece, whole(amount))
    _hurt(piece, whole(amount), piece.game.nobody, sheltered=True)
    triggers.happen(Deed.LOST_HEALTH, Happening(piece))
    return True


def recover(piece: Piece, amount: float) -> bool:
    gained = min(whole(amount), piece.general.hp - piece.hp) if piece.fighting else 0
    if gained <= 0:
        return False
    piece.hp += gained
    piece.game.note("{}回复{}点体力，体力值为{}", piece, gained, piece.hp)
    triggers.happen(Deed.RECOVERED, Happening(piece))
    return True


def _shelter(piece: Piece) -> int:
    return piece.game.durability.get(piece.cell or "", 0)


def _hurt(piece: Piece, amount: int, source: Piece, sheltered: bool) -> None:
    game = piece.game
    absorbed = min(amount, _shelter(piece)) if sheltered else 0
    if absorbed and piece.cell:
        game.durability[piece.cell] -= absorbed
        game.note("{}的城池耐久值降为{}", piece.cell, game.durability[piece.cell])
    if amount > absorbed:
        already_dying = piece.hp < 1
        piece.hp -= amount - absorbed
        game.note("{}的体力值降为{}", piece, piece.hp)
        if piece.hp < 1 and not already_dying:
            _settle_dying(Dying(piece, source))


def _settle_dying(event: Dying) -> None:
    game = event.piece.game
    game.note("{}进入濒死", event.piece)
    with game.frames.unbroken():
        triggers.happen(Deed.DYING, event)
        triggers.announce(Deed.AWAITING_RESCUE, Moment.DURING, event)
        if event.open:
            fate.kill([event.piece], event.source)
