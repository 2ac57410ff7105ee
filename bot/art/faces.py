"""What is printed on a card. A face is a plain rectangle, so that it pastes without a mask.

The index is the rank and suit sign in a card's corner.
"""

import math

from PIL import Image, ImageDraw

from bot.art.blanks import CARD_SHADOW
from bot.art.courts import bust, court
from bot.art.lettering import glyph
from bot.art.ornaments import ace
from bot.art.palette import BRONZE, GOLD, PAPER, SHADE, Colour, to_sprite
from bot.art.pen import SOLID, new_pen, stamp, upside_down
from bot.art.pips import pip, print_pips
from bot.art.styles import Style
from core.cards import AnyCard, Card, Rank

_JOKERS_STAR = "M0 -48 L13 -15 49 -13 21 10 30 45 0 25"


def face(card: AnyCard, ink: Colour, style: Style, missing: bool, covered: bool) -> Image.Image:
    """Draw a card inside its border. If the next card covers it, draw only the strip that shows."""
    image = Image.new("RGB", style.printed, SHADE if missing else PAPER)
    index = _index(card, style)
    if style.bold and isinstance(card, Card):
        _print_bold(image, card, ink, style, index, covered)
        return to_sprite(image)
    # A covered card's middle is hidden, except for the edge of a court figure in a sideways fan.
    if not missing and (not covered or (_is_court(card) and not style.downward)):
        _print_middle(image, card, ink, style, index.size)
    if missing:
        ink = GOLD
    image.paste(ink, (0, 0), index)
    if covered:
        showing = style.step - CARD_SHADOW - style.border
        size = (image.width, showing) if style.downward else (showing, image.height)
        return to_sprite(image.crop((0, 0, *size)))
    image.paste(ink, (image.width - index.width, image.height - index.height), upside_down(index))
    return to_sprite(image)


def _print_bold(
    image: Image.Image, card: Card, ink: Colour, style: Style, index: Image.Image, covered: bool
) -> None:
    if not style.pip_size:
        stamp(image, index, ink, image.width / 2, image.height / 2)
        return
    image.paste(ink, (0, 0), index)
    if covered:
        return
    if _is_court(card):
        left = index.width + 2
        image.paste(bust(card, image.width - left, image.height), (left, 0))
        ImageDraw.Draw(image).rectangle((left, 0, image.width - 1, image.height - 1), None, BRONZE)
    else:
        corner = (image.width - style.pip_size - 1, image.height - style.pip_size - 2)
        image.paste(ink, corner, pip(card.suit, style.pip_size))


def _is_court(card: AnyCard) -> bool:
    return not isinstance(card, Card) or Rank.TEN < card.rank < Rank.ACE


def _print_middle(
    image: Image.Image, card: AnyCard, ink: Colour, style: Style, corner: tuple[int, int]
) -> None:
    if not isinstance(card, Card) or _is_court(card):
        _print_court(image, card, ink, style, corner)
    elif card.rank is Rank.ACE:
        _print_ace(image, card, ink, style, corner)
    else:
        print_pips(image, card, ink, style.pip_size, style.pip_reach)


def _index(card: AnyCard, style: Style) -> Image.Image:
    """Draw the stencil of a card's index."""
    width, gap = round(style.rank_size * 0.86), style.rank_size // 12
    if not isinstance(card, Card):
        pen = new_pen(width, width + gap)
        pen.at(width / 2, width / 2 + gap, width / 100).symmetric(_JOKERS_STAR, SOLID)
        return pen.to_image()
    if style.downward:
        index = Image.new("L", (width + style.suit_size + 3 * gap, style.rank_size + gap))
        suit_at = (index.width - style.suit_size / 2, gap + style.rank_size / 2 - 1)
        rank_at = (width / 2 + gap, suit_at[1])
    else:
        index = Image.new("L", (width, style.rank_size + style.suit_size + 3 * gap))
        rank_at = (width / 2, gap + style.rank_size / 2)
        suit_at = (width / 2, index.height - style.suit_size / 2)
    stamp(index, glyph(card.rank.symbol, style.rank_size), SOLID, *rank_at)
    stamp(index, pip(card.suit, style.suit_size), SOLID, *suit_at)
    return index


def _print_ace(
    image: Image.Image, card: Card, ink: Colour, style: Style, corner: tuple[int, int]
) -> None:
    if style.downward:
        size = min(image.width, image.height - 2 * corner[1] - 4)
    else:  # About the largest circle that clears the inner corners of both indices.
        clear = math.hypot(image.width / 2 - corner[0], image.height / 2 - corner[1])
        size = min(image.width - 16, round(2.1 * clear))
    picture = ace(card.suit, ink, size)
    image.paste(picture, ((image.width - size) // 2, (image.height - size) // 2))


def _print_court(
    image: Image.Image, card: AnyCard, ink: Colour, style: Style, corner: tuple[int, int]
) -> None:
    """Print the figure in a frame that steps around the two indices."""
    margin = style.border // 2
    left, top = margin, corner[1] + 2 * margin if style.downward else margin
    right, bottom = image.width - 1 - left, image.height - 1 - top
    image.paste(court(card, ink, right + 1 - left, bottom + 1 - top), (left, top))
    x, y = (left, top) if style.downward else (corner[0] + margin, corner[1] + 2 * margin)
    half = [(left, y), (x, y), (x, top), (right, top)]
    frame = half + [(image.width - 1 - x, image.height - 1 - y) for x, y in half]
    draw = ImageDraw.Draw(image)
    draw.rectangle((0, 0, x, y), PAPER)
    draw.rectangle((*frame[5], *image.size), PAPER)
    draw.polygon(frame, outline=BRONZE)
