"""What a tally says, as the data of `--json`. The summary and the page are made from this alone."""

from collections import Counter
from collections.abc import Callable, Mapping
from itertools import accumulate

from sgc.compiler.apps.balance.comparing import Json
from sgc.compiler.apps.balance.stats import ALPHA, Record, against_par, beyond_noise, wilson
from sgc.compiler.apps.balance.tally import Cases, Tally

# Gives the command that replays a seed.
Replay = Callable[[int], str]


def findings(tally: Tally, focus: str | None, replay: Replay) -> Json:
    program, bot = tally.program, tally.first_bot
    skills = [skill.source.name for general in program.generals for skill in general.skills]
    on_paper = [card.source.name for card in program.cards + program.events if card.paper]
    cards = [card.source.name for card in program.cards + program.events]
    in_deck = dict.fromkeys(row.name for row in program.deck)
    uses = {
        "skills": _skills(tally, focus),
        "cards": [_use(tally, name) for name in cards if name in in_deck and name not in on_paper],
        "events": [_use(tally, event.source.name) for event in program.events if not event.paper],
    }
    found: Json = {
        "games": tally.games,
        "wins": [bot.wins, bot.losses],
        "draws": bot.draws,
        "errors": tally.games - bot.games,
        "turns": sum(tally.turns.elements()),
        "generals": (_seated_generals if program.mode else _generals)(tally, focus),
        "fired": {name: tally.fired[name] for name in (*skills, *cards)},
        "first_move": _rate(tally.first_mover, tally.first_mover.p <= ALPHA),
        "length": {
            "turns": _lengths(tally.turns),
            "strategic_turns": _lengths(tally.strategic_turns),
        },
        **uses,
        "paper_cards": on_paper,
        "victories": _victories(tally, replay),
        "draw_causes": _cases(tally.draws, "cause", replay),
        "decided_by_event": _cases(tally.decided, "name", replay),
        "stalls": _cases(tally.stalls, "kind", replay),
        "failures": _cases(tally.failures, "message", replay),
    }
    if mode := program.mode:
        roles = dict.fromkeys(mode.seating(mode.players))
        found |= {"mode": mode.name, "players": mode.players, "left_out": program.left_out}
        found["roles"] = {name: _rate(tally.roles[name], False) for name in roles}
        found["length"]["rounds"] = _lengths(tally.rounds)
        # The first seat has a role, and there is no reason for that to win half its games.
        found["first_move"]["significant"] = False
    return found


def _victories(tally: Tally, replay: Replay) -> list[Json]:
    """A way to win that never came about is listed too, since that is a finding."""
    found = _cases(tally.victories, "by", replay)
    ways = dict.fromkeys(one.source.name for one in tally.program.worded if one.goal)
    unmet = [name for name in ("", *ways) if name not in tally.victories]
    found += [{"by": name, "games": 0, "seeds": [], "replay": None} for name in unmet]
    return [one | {"by": one["by"] or None} for one in found]


def _rate(record: Record, significant: bool) -> Json:
    """Of the games that somebody won."""
    decided = record.decided
    low, high = wilson(record.wins, decided)
    return {
        "games": record.games,
        "wins": record.wins,
        "draws": record.draws,
        "rate": round(record.wins / decided, 4) if decided else None,
        "low": round(low, 4),
        "high": round(high, 4),
        "significant": significant,
    }


def _generals(tally: Tally, focus: str | None) -> Json:
    roles = {"as_general": tally.as_general, "as_lord": tally.as_lord}
    idle = {one.source.name: one.idle for one in tally.program.generals}
    # The others face the general in focus more often than they join it, so half is not their par.
    real = beyond_noise(
        {
            (role, name): record.p
            for role, records in roles.items()
            for name, record in records.items()
            if record.games and focus in (None, name) and not idle[name]
        }
    )
    found = {}
    for general in tally.program.generals:
        name = general.source.name
        found[name] = {
            "games": tally.fielded[name].games,
            "wins": tally.fielded[name].wins,
            "faction": general.source.faction,
            "idle": general.idle,
            **{role: _rate(of[name], (role, name) in real) for role, of in roles.items()},
        }
    return found


def _seated_generals(tally: Tally, focus: str | None) -> Json:
    """Each is measured against what its roles win whoever holds them."""
    base = {role: one.wins / one.decided for role, one in tally.role_seats.items() if one.decided}
    found: Json = {}
    chances = {}
    for general in tally.program.generals:
        name, whole = general.source.name, tally.fielded[general.source.name]
        held = {role: one for role in tally.roles if (one := tally.in_role.get((name, role)))}
        expected = sum(base.get(role, 0) * one.decided for role, one in sorted(held.items()))
        par = round(expected / whole.decided, 4) if whole.decided else None
        if par is not None and focus in (None, name) and not general.idle:
            chances[name] = against_par(whole.wins, whole.decided, par)
        found[name] = {
            "games": whole.games,
            "wins": whole.wins,
            "faction": general.source.faction,
            "idle": general.idle,
            "overall": _rate(whole, False) | {"par": par},
            "roles": {role: _rate(one, False) for role, one in held.items()},
        }
    for name in beyond_noise(chances):
        found[name]["overall"]["significant"] = True
    return found


def _skills(tally: Tally, focus: str | None) -> list[Json]:
    found = []
    for general in sorted(tally.program.generals, key=lambda one: one.source.name != focus):
        for name in (skill.source.name for skill in general.skills if not skill.paper):
            use = tally.skills[general.source.name, name]
            found.append({"name": name, "general": general.source.name, **vars(use)})
    return found


def _use(tally: Tally, name: str) -> Json:
    games, fired_in, count = tally.first_bot.games, tally.used_in[name], tally.used[name]
    return {"name": name, "games": games, "fired_in": fired_in, "count": count}


def _lengths(counts: Counter[int]) -> Json | None:
    if not counts:
        return None
    lengths, games = sorted(counts), counts.total()
    so_far = list(zip(lengths, accumulate(counts[one] for one in lengths), strict=True))
    return {
        "mean": round(sum(counts.elements()) / games, 2),
        "median": next(one for one, seen in so_far if 2 * seen >= games),
        "p90": next(one for one, seen in so_far if 10 * seen >= 9 * games),
        "max": lengths[-1],
        "counts": [[one, counts[one]] for one in lengths],
    }


def _cases(groups: Mapping[str, Cases], key: str, replay: Replay) -> list[Json]:
    return [
        {
            key: name,
            "games": cases.games,
            "seeds": cases.seeds,
            "replay": replay(cases.seeds[0]),
            **({"culprits": dict(cases.culprits.most_common(5))} if cases.culprits else {}),
        }
        for name, cases in sorted(groups.items(), key=lambda group: -group[1].games)
    ]
