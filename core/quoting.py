"""A member's own text inside a message."""


def quote(text: str, length: int = 48) -> str:
    """Shorten text, and put it on one line without unprintable characters."""
    text = text.strip()
    clipped = text if len(text) <= length else f"{text[: length - 1]}…"
    return " ".join("".join(c if c.isprintable() else " " for c in clipped).split())
