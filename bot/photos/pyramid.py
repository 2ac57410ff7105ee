"""A photo at several sizes, since each network only recognises indices in a range of heights."""

from PIL import Image

from bot.photos.corners import CROP_RANK_HEIGHT, Corner, crop

OVERVIEW_SIDE = 1280
_SMALLEST_SIDE = 100


class Pyramid:
    """Corners are given in pixels of the overview, which is also the picture that gets marked."""

    def __init__(self, photo: Image.Image) -> None:
        self.photo = photo
        self.overview = self.resized(OVERVIEW_SIDE)
        self.levels = [(1.0, self.overview)]
        """The overview and its halvings, each with its scale."""
        while max(self.levels[-1][1].size) >= 2 * _SMALLEST_SIDE:
            scale, image = self.levels[-1]
            self.levels.append((scale / 2, image.reduce(2)))

    def resized(self, long_side: int) -> Image.Image:
        scale = long_side / max(self.photo.size)
        width, height = (max(1, round(side * scale)) for side in self.photo.size)
        smoothing = Image.Resampling.HAMMING if scale < 1 else Image.Resampling.BICUBIC
        return self.photo.resize((width, height), smoothing)

    def crop(self, corner: Corner) -> Image.Image:
        """Crop from the smallest level with enough detail: a larger one would give jagged edges."""
        for scale, image in reversed(self.levels):
            if corner.size * scale >= CROP_RANK_HEIGHT * 0.85:
                return crop(image, corner.scaled(scale))
        return crop(self.photo, corner.scaled(max(self.photo.size) / OVERVIEW_SIDE))
