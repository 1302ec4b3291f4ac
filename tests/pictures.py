"""Remakes the README's pictures from real output: python tests/pictures.py

They are set in this machine's Chinese fonts.
"""

from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from printed import cards, pages

from support import ROOT, sgc

IMAGES = ROOT / "docs" / "images"
SHOWN = ["诸葛亮", "司马懿", "孙尚香", "杀", "劝降", "圣旨召回"]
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


def main():
    IMAGES.mkdir(exist_ok=True)
    with TemporaryDirectory() as folder:
        printed, faces = Path(folder, "out", "print"), []
        for name in SHOWN:
            sgc("print", "--card", name, "--map-paper", "a3", cwd=folder).check_returncode()
            faces.append(cut(*cards(printed / "cards.pdf")[0], 3.4))
        save(faces, 3, GAP, "cards.jpg")
        [board] = pages(printed / "map.pdf")
        corner = board.sized(63, 88)[0]
        save([cut(board, corner._replace(width=252, height=352), 1.72)], 1, 0, "map.jpg")


if __name__ == "__main__":
    main()
