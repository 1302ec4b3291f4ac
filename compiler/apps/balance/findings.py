"""What a tally says, as the data of `--json`. The summary and the page are made from this alone."""

from collections import Counter
from collections.abc import Callable, Mapping
from itertools import accumulate

from sgc.compiler.apps.balance.comparing import Json
from sgc.compiler.apps.balance.sequences import ALPHA
from sgc.compiler.apps.balance.stats import Record, beyond_noise
from sgc.compiler.apps.balance.tally import Cases, Tally

# Gives the command that replays a seed.
Replay = Callable[[int], str]


def findings(tally: Tally, replay: Replay) -> Json:
    program, bot = tally.program, tally.first_bot
    skills = [skill.source.name for general in tally.generals for skill in general.skills]
    on_paper = [card.source.name for card in program.cards + program.events if card.paper]
    cards = [card.source.name for card in program.cards + program.events]
    in_deck = dict.fromkeys(row.name for row in program.deck)
    uses = {
        "skills": _skills(tally),
        "cards": [_use(tally, name) for name in cards if name in in_deck and name not in on_paper],
        "events": [_use(tally, event.source.name) for event in program.events if not event.paper],
    }
    found: Json = {
        "games": tally.games,
        "wins": [bot.wins, bot.losses],
        "draws": bot.draws,
        "errors": tally.games - bot.games,
        "turns": sum(tally.turns.elements()),
        "generals": _generals(tally),
        "fired": {name: tally.fired[name] for name in (*skills, *cards)},
        "first_move": rate(tally.first_mover, tally.first_mover.against() <= ALPHA),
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
    if tally.match.versus:
        found["contest"] = _contest(tally)
    if mode := program.mode:
        roles = dict.fromkeys(mode.seating(mode.players))
        found |= {"mode": mode.name, "players": mode.players, "left_out": program.left_out}
        found["roles"] = {name: rate(tally.roles[name]) for name in roles}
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


def rate(record: Record, significant: bool = False) -> Json:
    """Of the games that somebody won."""
    low, high = record.interval()
    return {
        "games": record.games,
        "wins": record.wins,
        "draws": record.draws,
        "rate": round(record.rate, 4) if record.decided else None,
        "low": round(low, 4),
        "high": round(high, 4),
        "significant": significant,
    }


def _contest(tally: Tally) -> Json:
    sets = {*tally.match.pool, *tally.match.versus}
    idle = [one.source.name for one in tally.generals if one.idle and one.source.name in sets]
    is_real = not idle and tally.contest.against() <= ALPHA
    return rate(tally.contest, is_real) | {"filled_in": tally.filled_in, "idle": idle}


def _generals(tally: Tally) -> Json:
    focus, versus = tally.match.focus, tally.match.versus
    # The others face the general in focus more often than they join it, so par is not fair to them.
    # Nor is it to a member of a set, who always has the same opponents.
    judged = [one.source.name for one in tally.generals if not one.idle]
    judged = [name for name in judged if name == focus or not (focus or versus)]
    real = beyond_noise(
        {
            (key, name): record.against(par)
            for name in judged
            for key, (record, par) in tally.ratings(name).items()
        }
    )
    found: Json = {}
    for general in tally.generals:
        name, whole = general.source.name, tally.fielded[general.source.name]
        found[name] = {
            "games": whole.games,
            "wins": whole.wins,
            "faction": general.source.faction,
            "idle": general.idle,
        }
        if tally.program.mode:
            par = next((round(one.par, 4) for one in tally.ratings(name).values()), None)
            held = {role: one for role in tally.roles if (one := tally.in_role.get((name, role)))}
            found[name]["overall"] = rate(whole, ("overall", name) in real) | {"par": par}
            found[name]["roles"] = {role: rate(one) for role, one in held.items()}
        else:
            for key, of in (("as_general", tally.as_general), ("as_lord", tally.as_lord)):
                found[name][key] = rate(of[name], (key, name) in real)
    return found


def _skills(tally: Tally) -> list[Json]:
    found = []
    for general in sorted(tally.generals, key=lambda one: one.source.name != tally.match.focus):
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
