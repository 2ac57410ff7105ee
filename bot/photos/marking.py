"""The marked photo: a green ring on a counted corner, an orange diamond on an unsure one."""

import io

from PIL import Image, ImageDraw

from bot.photos.verdict import Verdict

COUNTED = (0, 200, 70)
UNSURE = (255, 140, 0)
_OUTLINE = (0, 0, 0)
_TINT = 80
# A phone shows the picture at under a third of its size.
_LEAST_RADIUS = 11
_LINE = 4


def marked(overview: Image.Image, verdict: Verdict) -> bytes:
    image = overview.copy()
    image.info = {}  # Pillow would copy a comment from here into the file.
    draw = ImageDraw.Draw(image, "RGBA")
    for corner, _ in verdict.counted:
        centre = (corner.centre.real, corner.centre.imag)
        radius = max(_LEAST_RADIUS, corner.size * 0.62 + _LINE)
        draw.circle(centre, radius + 1, (*COUNTED, _TINT), _OUTLINE)
        draw.circle(centre, radius, None, COUNTED, max(_LINE, round(radius / 6)))
    for corner, _ in verdict.unsure:
        reach = max(2 * _LEAST_RADIUS, corner.size * 1.5)
        tips = [corner.at(0.3j) + reach * 1j**turn for turn in range(6)]
        for ink, width in ((_OUTLINE, 2 * _LINE + 3), (UNSURE, 2 * _LINE - 1)):
            draw.line([(tip.real, tip.imag) for tip in tips], ink, width, "curve")
    file = io.BytesIO()
    image.save(file, "JPEG", quality=72)
    return file.getvalue()
