"""How characters sound: for typos made through a pinyin keyboard, and for typing in initials."""

import os
from functools import cache

# The dictionary gives most characters several readings, but only these have two in everyday use.
_TWO_SOUNDS = "重调得的地都还行长乐血差朝传藏降给没了着和弹率省宿校恶便奇解单仇区查曾系角削盖"


@cache
def readings(char: str) -> tuple[str, ...]:
    """Those in everyday use."""
    return all_readings(char)[: 2 if char in _TWO_SOUNDS else 1]


def all_readings(char: str) -> tuple[str, ...]:
    """Without tones, the commonest first. Empty for anything but a Chinese character."""
    if char.isascii():
        return ()
    # Its table of phrases takes six times as long to load as all the rest, and is not needed.
    os.environ.setdefault("PYPINYIN_NO_PHRASES", "1")
    from pypinyin import Style, pinyin

    found = pinyin(char, style=Style.NORMAL, heteronym=True, errors="ignore")
    return tuple(found[0]) if found else ()


def starts_with(word: str, letters: str) -> bool:
    """Whether the letters begin the word's pinyin, in full or in initials: cpjd, chup."""
    if not letters or not word:
        return not letters
    if word[0].isascii():
        same = word[0].lower() == letters[0]
        return same and starts_with(word[1:], letters[1:])
    if not readings(word[0]):
        return starts_with(word[1:], letters)
    return any(
        starts_with(word[1:], letters[size:])
        for sound in readings(word[0])
        for size in range(min(len(sound), len(letters)), 0, -1)
        if sound.startswith(letters[:size])
    )
