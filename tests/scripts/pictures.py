"""Remakes the README's pictures from real output: python -m tests.scripts.pictures

They are set in this machine's Chinese fonts.
"""

import shutil
import time
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

import typst
from PIL import Image
from playwright.sync_api import sync_playwright

from tests.helpers.clicking import Person, bot, person
from tests.helpers.printed import cards, pages
from tests.helpers.served import serving
from tests.helpers.support import FONT, ROOT, sgc

IMAGES = ROOT / "docs" / "images"
SHOWN = ["游侠", "司马懿", "孙尚香", "杀", "劝降", "圣旨召回"]
DESIGN = """\
武将 游侠
  称号：十步一杀
  编号：SHU 101
  势力：蜀
  体力：3/4
  护甲：1
  性别：男
  图片：night.png
  技能 还击
    当你受到伤害后，你可以：
      进行判定
      若结果为黑色：对伤害来源造成1点伤害

牌面 司马懿
  称号：冢虎
  图片：day.png
  取景：缩放125%
"""
# Turns the portrait's night into day, and its red cape blue.
DAY = {"#16213f": "#9cc3de", "#4a5a86": "#eaf3f5", "#e9a271": "#fdf6e6"}
DAY |= {"#d2472f": "#5586c4", "#b5352a": "#3c68a6", "#5c1214": "#1b2f58"}
GAP = 8


def cut(page, box, pixels_per_mm):
    """Inside the crop marks' line, and drawn large first, which keeps thin rules even."""
    x, y, width, height = (12 * length for length in box)
    picture = page.picture(12).crop((x + 2, y + 2, x + width - 2, y + height - 2))
    size = round(box.width * pixels_per_mm), round(box.height * pixels_per_mm)
    return picture.resize(size, Image.Resampling.LANCZOS)


def save(parts, columns, gap, name):
    width, height = (side + gap for side in parts[0].size)
    size = columns * width - gap, len(parts) // columns * height - gap
    picture = Image.new("RGB", size, "white")
    for index, part in enumerate(parts):
        picture.paste(part, (index % columns * width, index // columns * height))
    picture.save(IMAGES / name, quality=80, subsampling=0, optimize=True)
    print(f"{name}: {(IMAGES / name).stat().st_size // 1000} kB")


def paint(folder):
    night = day = (IMAGES / "portrait.svg").read_text(encoding="utf-8")
    for old, new in DAY.items():
        day = day.replace(old, new)
    page = b"#set page(width: auto, height: auto, margin: 0pt)\n#image(bytes(sys.inputs.svg))"
    for name, svg in (("night", night), ("day", day)):
        typst.compile(page, Path(folder, f"{name}.png"), ppi=150, sys_inputs={"svg": svg})


def table(folder):
    """The designer's own general at a table of five, about to confirm a 杀."""
    roots = [Path(folder, "mine.sg")]
    with sync_playwright() as playwright, serving(Path(folder), roots, font=FONT) as site:
        pictures = site.get("/edition?mode=身份局&players=5")["pictures"]
        while not site.host.get(pictures).json()["done"]:
            time.sleep(0.5)
        me = Person(playwright.chromium.launch(executable_path=shutil.which("chromium")), site)
        me.sit([person("游侠", role="反贼", name="我"), *[bot()] * 4], mode="身份局", seed=3)
        me.decline_until("PLAY")
        me.deal(游侠=["杀", "闪", "桃", "过河拆桥", "无懈可击"])
        me.touch(me.card("杀"))
        me.touch(".figure.lit")
        me.asked_for("CONFIRM")
        me.page.mouse.move(0, 0)
        me.page.locator("#toasts > *").wait_for(state="detached")
        save([Image.open(BytesIO(me.page.screenshot()))], 1, 0, "table.jpg")


def main():
    IMAGES.mkdir(exist_ok=True)
    with TemporaryDirectory() as folder:
        printed, faces = Path(folder, "out", "print"), []
        paint(folder)
        Path(folder, "mine.sg").write_text(DESIGN, encoding="utf-8")
        for name in SHOWN:
            sgc(
                "print", "mine.sg", "--card", name, "--map-paper", "a3", cwd=folder
            ).check_returncode()
            faces.append(cut(*cards(printed / "cards.pdf")[0], 4.4))
        save(faces, 3, GAP, "cards.jpg")
        [board] = pages(printed / "map.pdf")
        corner = board.sized(63, 88)[0]
        save([cut(board, corner._replace(width=252, height=352), 1.72)], 1, 0, "map.jpg")
        Path(folder, "mine.sg").write_text(DESIGN.partition("牌面")[0], encoding="utf-8")
        table(folder)


if __name__ == "__main__":
    main()
