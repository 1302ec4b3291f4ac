"""What it is worth to get out of a fight."""

from sgc.runtime.bots.position import Position
from sgc.runtime.views.sight import Figure


def leaving(table: Position, piece: Figure) -> float:
    if not piece.fighting:
        return -table.standing()
    if sum(one.side == piece.side for one in table.fighters()) > 1:
        return table.sign(piece) * (table.life(piece) * (piece.hp < 2) * 0.6 - 4)
    # Walking out settles nothing, so it has to be clearly better, the more so late on.
    return -table.standing() - table.w.stay - 0.15 * table.sight.clock[0]


def retreating(table: Position, piece: Figure) -> float:
    if not (piece.fighting and table.sight.can_retreat(piece.number)):
        return 0
    w, fighters, worth = table.w, table.fighters(), leaving(table, piece)
    if sum(one.side == piece.side for one in fighters) > 1:
        return worth
    walled = [one.side for one in fighters if table.sight.durability(one.cell)]
    gain = w.tempo + w.lords_retreat * piece.is_lord
    gain += sum(w.besieged if side == piece.side else -w.besieging for side in walled)
    return worth + table.sign(piece) * gain
