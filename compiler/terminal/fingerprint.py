"""Digests of what a game means, which comments, layout, wording and file names do not change."""

import ast
from collections.abc import Mapping
from hashlib import sha256

from sgc.compiler import ir
from sgc.compiler.emit.python import emit_package

_WHOLES = {
    "generals": "武将名单",
    "cards": "牌的种类",
    "deck": "牌堆",
    "board": "地图",
    "rules": "规则",
}
_MOST_NAMED = 8


def fingerprint(program: ir.Program) -> dict[str, str]:
    """A digest for each general, skill and card, so that a change can be named."""
    meanings: dict[str, str] = {}
    for source in emit_package(program).values():
        for node in ast.parse(source).body:
            match node:
                case ast.ClassDef(name=name):
                    meanings[name] = meanings.get(name, "") + _class(node)
                case ast.Assign([ast.Name("content")], ast.Call(keywords=keywords)):
                    meanings |= {_WHOLES[one.arg or ""]: _whole(one.value) for one in keywords}
                case ast.Assign([ast.Name(name)], ast.Call() as general):
                    meanings[name] = meanings.get(name, "") + ast.unparse(general)
    return {name: sha256(text.encode("utf-8")).hexdigest()[:12] for name, text in meanings.items()}


def _class(node: ast.ClassDef) -> str:
    """Without its card text, and without where it was written."""
    node.body = [one for one in node.body[1:] if not _names_the_file(one)]
    lines: dict[str, int] = {}
    for part in ast.walk(node):
        if isinstance(part, ast.keyword) and part.arg == "line":
            # Limits on one line share a count, so which lines are equal does matter.
            part.value = ast.Constant(lines.setdefault(ast.unparse(part.value), len(lines)))
    return ast.unparse(node)


def _names_the_file(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Assign) and ast.unparse(statement.targets[0]) == "file"


def _whole(value: ast.expr) -> str:
    """Without the packs that things are in, or the order in which the rules were written."""
    for part in ast.walk(value):
        if isinstance(part, ast.Attribute):
            part.value = ast.Name("_")
        elif isinstance(part, ast.Call):
            part.keywords.sort(key=lambda one: one.arg or "")
    return ast.unparse(value)


def changes(old: Mapping[str, str], new: Mapping[str, str]) -> str:
    """Names what differs. Empty if nothing does."""
    names = [name for name in {**old, **new} if old.get(name) != new.get(name)]
    more = f"等 {len(names)} 处" if len(names) > _MOST_NAMED else ""
    return "、".join(names[:_MOST_NAMED]) + more
