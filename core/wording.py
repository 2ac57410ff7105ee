"""Numbers as people say them."""

from datetime import timedelta


def counted(count: int, noun: str, plural: str | None = None) -> str:
    """
    >>> counted(1, "card"), counted(1200, "card"), counted(2, "guess", "guesses")
    ('1 card', '1,200 cards', '2 guesses')
    """
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def ordinal(number: int) -> str:
    """
    >>> [ordinal(number) for number in (1, 2, 3, 4, 11, 12, 13, 21, 112, 1002)]
    ['1st', '2nd', '3rd', '4th', '11th', '12th', '13th', '21st', '112th', '1,002nd']
    """
    ending = {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number:,}{'th' if 11 <= number % 100 <= 13 else ending}"


def duration(span: timedelta) -> str:
    """
    >>> [duration(timedelta(seconds=seconds)) for seconds in (8.4, 59.7, 83, 7300)]
    ['8 s', '1 min 0 s', '1 min 23 s', '2 h 1 min']
    """
    minutes, seconds = divmod(max(round(span.total_seconds()), 0), 60)
    hours, minutes = divmod(minutes, 60)
    if hours:
        return f"{hours} h {minutes} min"
    return f"{minutes} min {seconds} s" if minutes else f"{seconds} s"
