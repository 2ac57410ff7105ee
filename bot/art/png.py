"""A PNG encoder, used instead of Pillow's because ISA-L compresses six times faster."""

import struct

from bot.art.palette import PALETTE_BYTES

try:
    from isal import isal_zlib as zlib
except ImportError:  # ISA-L has no wheel for this machine.
    import zlib  # type: ignore[no-redef]

__all__ = ["encode", "zlib"]

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_BIT_DEPTH = 8
_INDEXED_COLOUR = 3
_DEFLATE_LEVEL = 1


def encode(scanlines: bytes | bytearray, width: int, height: int) -> bytes:
    """Each scanline is a zero, which means "unfiltered", and then `width` palette indices."""
    header = struct.pack(">IIBB3x", width, height, _BIT_DEPTH, _INDEXED_COLOUR)
    chunks = (
        _chunk(b"IHDR", header),
        _chunk(b"PLTE", PALETTE_BYTES),
        _chunk(b"IDAT", zlib.compress(scanlines, _DEFLATE_LEVEL)),
        _chunk(b"IEND", b""),
    )
    return b"".join((_SIGNATURE, *chunks))


def _chunk(kind: bytes, body: bytes) -> bytes:
    checksum = zlib.crc32(body, zlib.crc32(kind))
    return b"".join((len(body).to_bytes(4), kind, body, checksum.to_bytes(4)))
