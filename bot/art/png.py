"""A palette PNG, written by hand because ISA-L deflates six times faster than Pillow's zlib."""

import struct
from functools import cache

from bot.art.deflate import zlib
from bot.art.palette import palette_bytes

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_BIT_DEPTH = 8
_INDEXED_COLOUR = 3
_DEFLATE_LEVEL = 1


def encode(scanlines: bytes | bytearray, width: int, height: int) -> bytes:
    """Each scanline is a zero, which means "unfiltered", and then `width` palette indices."""
    header = struct.pack(">IIBB3x", width, height, _BIT_DEPTH, _INDEXED_COLOUR)
    return b"".join(
        (
            _SIGNATURE,
            _chunk(b"IHDR", header),
            _palette_chunk(),
            _chunk(b"IDAT", zlib.compress(scanlines, _DEFLATE_LEVEL)),
            _chunk(b"IEND", b""),
        )
    )


@cache
def _palette_chunk() -> bytes:
    return _chunk(b"PLTE", palette_bytes())


def _chunk(kind: bytes, body: bytes) -> bytes:
    checksum = zlib.crc32(body, zlib.crc32(kind))
    return b"".join((len(body).to_bytes(4), kind, body, checksum.to_bytes(4)))
