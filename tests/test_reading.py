"""Files as people save and type them mean the same as a clean one."""

import pytest

from sgc.compiler.emit import output
from support import SAMPLE, compiled

CLEAN = SAMPLE.read_text(encoding="utf-8")
VARIANTS = {
    "bom": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.encode("utf-16"),
    "gb18030": CLEAN.encode("gb18030"),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "no last newline": CLEAN.rstrip(),
    "tabs": CLEAN.replace("  ", "\t"),
    "wide spaces": CLEAN.replace("  ", "\u3000"),
    "four spaces": CLEAN.replace("  ", "    "),
    "trailing spaces": CLEAN.replace("\n", "  \n"),
    "narrow punctuation": CLEAN.replace("：", ": ").replace("，", ", "),
    "wide digits": CLEAN.replace("1点", "１点").replace("+X", "＋ｘ"),
    "numerals": CLEAN.replace("两张", "2张").replace("1点", "一点"),
    "square brackets": CLEAN.replace("【", "[").replace("】", "]"),
    "full stops": CLEAN.replace("张牌\n", "张牌。\n"),
    "zero width": CLEAN.replace("受到", "受\u200b到"),
    "synonyms": CLEAN.replace("可以", "可").replace("若", "如果").replace("对其", "对该角色"),
    "comments": CLEAN.replace("进行判定", "进行判定  # 翻开一张"),
}


@pytest.fixture(scope="module")
def clean():
    return output.render(compiled(CLEAN).program)


@pytest.mark.parametrize("name", VARIANTS)
def test_variant_builds_the_same_bytes(name, clean):
    assert VARIANTS[name] != CLEAN
    assert output.render(compiled(VARIANTS[name]).program) == clean
