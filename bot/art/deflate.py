"""ISA-L's zlib, which is several times faster, or Python's own where ISA-L has no wheel."""

try:
    from isal import isal_zlib as zlib
except ImportError:
    import zlib  # type: ignore[no-redef]

__all__ = ["zlib"]
