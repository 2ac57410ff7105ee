"""Finding the places in a photo that may be a card's index."""

from PIL import Image

from bot.photos.corners import Corner, distinct, stacked
from bot.photos.networks import network
from bot.photos.outputs import LARGEST_HEIGHT, corners_in, likelier_than, peaks
from bot.photos.pyramid import OVERVIEW_SIDE, Pyramid

_LEAST_CHANCE = 0.15
_LIKELY = 0.5
_CLEAR = 0.85
# Limits the work on a picture full of text. A deck with four indices a card has 208.
_MOST_CORNERS = 500
_ZOOM = 1.6
_SMALL_HEIGHT = 8.5  # If a quarter of the indices are smaller, the photo is searched again, zoomed.


def find(pyramid: Pyramid) -> list[Corner]:
    """Return the corners that may be an index, the likeliest first."""
    found = [each for scale, image in pyramid.levels for each in _search(image, scale)]
    heights = sorted(corner.size for chance, corner in found if chance > _CLEAR)
    if not heights or heights[len(heights) // 4] < _SMALL_HEIGHT:
        found += _search(pyramid.resized(round(OVERVIEW_SIDE * _ZOOM)), _ZOOM)
    else:  # A grainy table gives hundreds of faint marks, far smaller than the deck's indices.
        least = heights[len(heights) // 4] / 2
        found = [each for each in found if each[0] > _CLEAR or each[1].size > least]
    found.sort(key=lambda each: -each[0])
    corners = [corner for _, corner in found[: 8 * _MOST_CORNERS]]
    return [corners[number] for number in distinct(corners, by_place_only=False)][:_MOST_CORNERS]


def _search(image: Image.Image, scale: float) -> list[tuple[float, Corner]]:
    [cells] = network("finder")(stacked([image]))
    # Peaks are not enough: in a tight fan, the next index may be in the very next cell.
    chosen = peaks(cells, _LEAST_CHANCE) | likelier_than(cells, _LIKELY)
    return [
        (chance, corner.scaled(1 / scale))
        for chance, corner in corners_in(cells, chosen)
        if corner.size < LARGEST_HEIGHT * 1.2
    ]
