"""What a stake on the map is worth: a fight, a move, a token or the lord's title."""

from sgc.runtime.bots.bindings import Bindings, named
from sgc.runtime.bots.campaign import Campaign
from sgc.runtime.bots.ratings import HEALTH
from sgc.runtime.outlook import Good
from sgc.runtime.views.sight import Figure

MANOEUVRES = frozenset(
    (Good.FIGHT, Good.TOKEN, Good.AVOID, Good.MOVE, Good.SHIFT, Good.SWAP, Good.CROWN)
)


def manoeuvre(
    campaign: Campaign, piece: Figure, good: str, amount: float, detail: str, bound: Bindings
) -> float:
    table = campaign.position
    sign, you = table.sign(piece), table[bound.you]
    match good:
        case "fight" if piece.cell and piece.side != you.side:
            return -sign * amount * campaign.appetite(you, piece)
        case "token":
            return sign * amount * campaign.ground.laying(piece, detail)
        case "avoid":
            enemies = [one for one in table.on_map() if one.side != piece.side]
            lead = table.strength(piece) - min(map(table.strength, enemies), default=0)
            # A side that is moving has asked for the fight.
            return -1 if table.sight.mover == piece.side else sign * (1 - lead)
        case "move" | "shift":
            ours = piece.side == you.side
            steps, odds = max(amount, 1), min(amount, 1)
            return sign * odds * campaign.relocation(piece, steps, detail, good == "move", ours)
        case "swap":
            gain = campaign.gain
            return amount * sum(
                sign * gain(piece, other.cell, False)
                + table.sign(other) * gain(other, piece.cell, False)
                for other in named(table, detail, bound)
                if other.cell and piece.cell
            )
        case "crown" if lord := table.lord(piece.side):
            lead = (
                table.strength(piece)
                - piece.cover * HEALTH
                - table.strength(lord)
                + lord.cover * HEALTH
            )
            # The old lord fights on as a general, so only part of the lead is gained.
            return sign * amount * 0.3 * lead
    return 0
