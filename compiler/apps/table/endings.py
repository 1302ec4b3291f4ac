"""How a game has ended, as the page's JSON."""

from typing import NamedTuple

from sgc.compiler.apps.playing.building import Built
from sgc.compiler.apps.playing.lines import player_name
from sgc.compiler.apps.table.scenes import Json
from sgc.runtime.errors import explain, locate
from sgc.runtime.model.state import Draw, State

_DRAWS = {
    Draw.BOTH_LORDS: "双方的主公同时死亡",
    Draw.TURN_LIMIT: "战略回合数到了上限",
    Draw.ROUND_LIMIT: "轮数到了上限",
    Draw.NO_SURVIVOR: "所有人都死亡了",
}


class Ending(NamedTuple):
    result: Json | None = None
    failure: Json | None = None

    def told(self, seat: int | None) -> Json:
        result = self.result
        if result and result["winners"] and seat is not None:
            result = result | {"won": seat in result["winners"]}
        return {"result": result, "failure": self.failure}


def decided(game: State, built: Built, seed: int) -> Ending:
    is_seated, seats = bool(game.content.table), []
    for seat in range(game.mode.player_count):
        side = game.pieces[seat].side if is_seated else game.sides[seat]
        own = [game.pieces[seat]] if is_seated else [x for x in game.pieces if x.first_side is side]
        seats.append(
            {
                "seat": seat,
                "title": player_name(seat, is_seated),
                "role": own[0].role if is_seated else None,
                "generals": [one.general.name for one in own],
                "won": side is game.winner,
            }
        )
    reason = f"凭{built.texts.bracketed(game.won_by)}获胜" * bool(game.won_by)
    return Ending(
        {
            "text": f"{game.winner}获胜" if game.winner else "平局",
            "winners": [one["seat"] for one in seats if one["won"]],
            "won": None,
            "reason": _DRAWS[game.draw] if game.draw else reason,
            "seed": seed,
            "turns": game.turns,
            "seats": seats,
        }
    )


def broken(game: State, error: Exception) -> Ending:
    # Drawing the game asks its modifiers, and one of those may be what fails.
    game.listeners.awake.clear()
    return Ending(failure={"text": explain(error), "place": locate(error)})
