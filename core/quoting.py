"""A member's own text inside a message."""


def quote(text: str, length: int = 48) -> str:
    """Someone's text, made short and safe to show."""
    text = text.strip()
    clipped = text if len(text) <= length else f"{text[: length - 1]}…"
    return " ".join("".join(c if c.isprintable() else " " for c in clipped).split())
