"""Writes phrases.md and messages.md in docs/reference: python -m tests.scripts.phrase_table."""

from sgc.compiler.advice.codes import CODES
from sgc.compiler.syntax.lexicon import lexicon
from sgc.compiler.vocabulary import ENTRIES
from sgc.compiler.vocabulary.entry import Sort
from sgc.compiler.vocabulary.examples import example_line
from sgc.compiler.vocabulary.shapes import bannable, shape
from tests.helpers.support import ROOT

MESSAGES = ROOT / "docs" / "reference" / "messages.md"
PAGE = ROOT / "docs" / "reference" / "phrases.md"
INTRODUCTION = f"""\
# 短语表

`.sg` 里能写的每一个短语，各附它的意思和一句可以直接写进技能的例子。
怎样把短语连成句子，见[语言参考](language.md)。

“牌面”一栏是它印在牌上的样子，和写法基本相同：
〈〉里的部分换成你要的内容，用“/”隔开的任选一个；［］里的部分可以不写。
“意思”一栏说它在游戏里实际怎样结算，其中的“它”指短语说到的那名角色或那张牌。
带“此装备”的例子要写在装备牌里；〖某个技能〗和【某个事件】要换成真实的名字。
本页由 `python -m tests.scripts.phrase_table` 生成。

“不能”后面可以写这些事：{bannable()}。
"""


def page():
    lines = [INTRODUCTION]
    for sort in Sort:
        lines += [f"## {sort.value}", "", "| 牌面 | 意思 | 例子 |", "|---|---|---|"]
        for entry in ENTRIES.values():
            if entry.sort is sort:
                example = example_line(entry).replace("\n  ", "<br>　")
                lines.append(f"| {shape(entry)} | {entry.meaning} | {example} |")
        lines.append("")
    lines += ["## 同义写法", "", "| 标准写法 | 也可以写 |", "|---|---|"]
    wide = str.maketrans(",", "，")
    lines += [
        f"| {word} | {'　'.join(more)} |".translate(wide)
        for word, more in lexicon().synonyms.items()
    ]
    lines += ["| 【杀】 | `[杀]` |", '| “名字” | `"名字"`　「名字」 |', ""]
    lines += [
        "下面这些写法也认得，在更长的词里也一样：",
        "",
        "| 标准写法 | 也可以写 |",
        "|---|---|",
    ]
    lines += [f"| {stem} | {'　'.join(more)} |" for stem, more in lexicon().stems.items()]
    return "\n".join(lines) + "\n"


def messages_page():
    lines = [
        "# 消息一览",
        "",
        "每条消息末尾的方括号里是它的代号。`sgc doc 代号` 会给出写错和写对的例子；",
        "怎样忽略警告见[语言参考](language.md#错误和警告)。",
        "本页由 `python -m tests.scripts.phrase_table` 生成。",
    ]
    for kind in dict.fromkeys(code.kind for code in CODES.values()):
        lines += ["", f"## {kind}", "", "| 代号 | 意思 | 说明 |", "|---|---|---|"]
        rows = [(name, code) for name, code in CODES.items() if code.kind == kind]
        lines += [f"| `{name}` | {code.title} | {code.explanation} |" for name, code in rows]
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8", newline="\n")
    MESSAGES.write_text(messages_page(), encoding="utf-8", newline="\n")
