"""The pieces' characters in many typefaces, bent so that no two drawings are alike."""

from pathlib import Path
from random import Random

import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageFont

# Each piece's characters, repeated by how common they are. Some sets use the other side's.
CHARACTERS = {
    "K": "帥帥帥帥帥帅帅帅帅將",
    "A": "仕仕仕士",
    "B": "相相相相相相相相相象",
    "N": "馬馬马傌傌",
    "R": "車車车俥俥",
    "C": "炮炮炮炮砲",
    "P": "兵",
    "k": "將將将",
    "a": "士士士士士士士士士仕",
    "b": "象" * 19 + "相",
    "n": "馬" * 12 + "马" * 7 + "傌",
    "r": "車" * 12 + "车" * 7 + "俥",
    "c": "砲砲砲炮炮炮包",
    "p": "卒",
}
OTHER_TEXT = "楚河汉漢界一二三四五六七八九123456789abcdefghi中国象棋先手后黑方红胜和局新开始悔提示"
_SIZE = 96
_FACES_IN_A_FAMILY = 5

Face = dict[str, Image.Image]


def _face(path: Path) -> Face:
    font = ImageFont.truetype(path, _SIZE * 3 // 4)

    def drawn(character: str) -> Image.Image:
        mask = Image.new("L", (2 * _SIZE, 2 * _SIZE))
        ImageDraw.Draw(mask).text((_SIZE, _SIZE), character, 255, font, anchor="mm")
        return mask

    missing = drawn("\U0010fffd").tobytes()
    masks = {c: drawn(c) for c in sorted({*"".join(CHARACTERS.values()), *OTHER_TEXT})}
    return {
        character: _centred(mask)
        for character, mask in masks.items()
        if mask.getbbox() and mask.tobytes() != missing
    }


def _centred(mask: Image.Image) -> Image.Image:
    left, top, right, bottom = mask.getbbox() or (0, 0, 1, 1)
    half = max(right - left, bottom - top, _SIZE // 2) * 2 / 3
    x, y = (left + right) / 2, (top + bottom) / 2
    return mask.resize((_SIZE, _SIZE), box=(x - half, y - half, x + half, y + half))


def load_families(folder: Path) -> list[list[Face]]:
    """For each of the folder's folders, the faces that can write a whole set."""
    families = []
    for family in sorted(path for path in folder.iterdir() if path.is_dir()):
        files = sorted(path for path in family.rglob("*.[ot]t[fc]") if path.is_file())
        faces = [face for face in map(_face, files) if can_write_a_set(face)]
        families += [faces[:_FACES_IN_A_FAMILY]] if faces else []
    return families


def can_write_a_set(face: Face) -> bool:
    return all(face.keys() & set(characters) for characters in CHARACTERS.values())


def character_for(letter: str, face: Face, rng: Random) -> str:
    return rng.choice([character for character in CHARACTERS[letter] if character in face])


def bent(mask: Image.Image, amount: float, rng: Random) -> Image.Image:
    """Moves the corners of a coarse mesh, and so the strokes, as another hand would."""
    steps = rng.choice((2, 3, 4))
    side = _SIZE // steps
    reach = amount * _SIZE / steps
    moved = {
        (i, j): (i * side + rng.gauss(0, reach), j * side + rng.gauss(0, reach))
        for i in range(steps + 1)
        for j in range(steps + 1)
    }
    mesh = [
        (
            (i * side, j * side, (i + 1) * side, (j + 1) * side),
            (*moved[i, j], *moved[i, j + 1], *moved[i + 1, j + 1], *moved[i + 1, j]),
        )
        for i in range(steps)
        for j in range(steps)
    ]
    return mask.transform(mask.size, Image.Transform.MESH, mesh, Image.Resampling.BILINEAR)


def weighted(mask: Image.Image, boldness: float, pen: tuple[float, float]) -> Image.Image:
    """Thickens the strokes, or thins them if `boldness` is negative. `pen` is the nib's shape."""
    soft = np.asarray(mask.filter(ImageFilter.BoxBlur(pen)), np.float32)
    edge = soft.max() * (0.48 - 0.4 * boldness)
    return Image.fromarray(np.clip(128 + (soft - edge) * 4, 0, 255).astype(np.uint8))
