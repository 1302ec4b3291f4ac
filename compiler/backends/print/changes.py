"""Compares two manifests by what their cards show."""

from typing import Any

from sgc.compiler.backends.print import faces
from sgc.compiler.syntax.tree import Style

Json = dict[str, Any]
_NOT_ON_THE_CARD = {"rulings", "quotes", "paper", "reading"}


def unchanged(old: Json, new: Json) -> set[tuple[str, str]]:
    """The kind and name of each card whose face is as it was."""
    same = set()
    for kind, key in ((faces.GENERAL, "generals"), (faces.DECK, "cards"), (faces.EVENT, "events")):
        shown = _general if kind == faces.GENERAL else _card
        before, after = (
            {one["name"]: shown(one, game) for one in game[key]} for game in (old, new)
        )
        same |= {(kind, name) for name, one in after.items() if _alike(before.get(name), one)}
    rules, was = (one.get("rules") or {} for one in (new, old if "rules" in old else new))
    if was.get("durability") == rules.get("durability") and _same_walls(old, new):
        same.add((faces.DURABILITY, faces.DURABILITY))
    had, needs = (
        faces.most_health(one.get("max_hp", one["hp"]) for one in game["generals"])
        for game in (old, new)
    )
    if mode := new.get("mode"):
        if old.get("mode") != mode:
            return same
        same |= {(faces.ROLE, role["name"]) for role in mode["roles"]}
    if had >= needs and was.get("generals_on_map", 0) >= rules.get("generals_on_map", 0):
        same.add((faces.HEALTH, faces.HEALTH))
    return same


def has_new_map(old: Json, new: Json, is_unusual: bool) -> bool:
    """A manifest too old to tell of the map had the usual terrains, and no map rules."""
    if "terrains" not in old:
        return is_unusual
    return not all(_alike(old[key], new[key]) for key in ("map", "terrains", "map_rules"))


def _same_walls(old: Json, new: Json) -> bool:
    def walls(game: Json) -> list[tuple[str, str, int, int]]:
        marks = [mark for row in game["map"] or () for mark in row]
        return [
            (
                one["name"],
                one["colour"],
                most,
                sum(m[one["sided"] :] == one["symbol"] for m in marks),
            )
            for one in game["terrains"]
            if (most := one["durability"])
        ]

    if "terrains" not in old:
        return all(one["throne"] for one in new["terrains"] if one["durability"])
    return walls(old) == walls(new)


def _card(entry: Json, game: Json) -> Json:
    """A field that a manifest is too old to have is one that nobody could have given."""
    shown = {"picture": None, "artist": None, **entry}
    shown["framing"] = shown["picture"] and entry.get("framing")
    if "packs" in game:
        shown["pack_title"] = game["packs"][entry["pack"]]["title"]
    return shown


def _general(entry: Json, game: Json) -> Json:
    plain: Json = {"title": None, "number": None, "designer": None, "shield": 0}
    shown = plain | {"max_hp": entry["hp"], "factions": [entry["faction"]]} | _card(entry, game)
    return shown | {
        "style": shown["picture"] and (entry.get("style") or Style.FULL_ART),
        "colours": [game.get("colours", {}).get(name) for name in shown["factions"]],
        # The other tags show only as part of the text.
        "skills": [
            skill | {"tags": faces.is_lords(skill["text"], skill["tags"])}
            for skill in entry["skills"]
        ],
    }


def _alike(old: Any, new: Any) -> bool:
    """An older manifest is silent about some fields that its cards did have."""
    if isinstance(old, dict) and isinstance(new, dict):
        keys = (old.keys() & new.keys()) - _NOT_ON_THE_CARD
        return all(_alike(old[key], new[key]) for key in keys)
    if isinstance(old, list) and isinstance(new, list):
        return len(old) == len(new) and all(map(_alike, old, new))
    return bool(old == new)
