"""The one place that decides what tags come to: a reading, or a question."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import NamedTuple

from core.cards import JOKER, AnyCard
from core.errors import RuleError
from core.messages import Message, say
from core.reading import checks, tags
from core.reading.advice import looks_like_cards
from core.reading.findings import Extent, Findings, Line, Meaning, Mention, Tag, quote, suit_of
from core.reading.phrases import Phrases

MAX_GROUPS = 24
_PRESENT = (Meaning.HELD, Meaning.NOTHING)
_THE_REST = say(
    'Which cards are the rest? Write them, as in "all spades", or only those that are gone.'
)

Placed = list[tuple[AnyCard, int]]  # cards, each with its line


class Untagged(Enum):
    """A group that no words of the list name."""

    WHOLE = auto()  # the cards of "all hearts"
    OTHERS = auto()  # the cards that the list does not mention


@dataclass(frozen=True)
class Reading:
    """The cards that a list holds, in their order, and all that was passed over on the way."""

    placed: Placed
    absent: list[AnyCard]  # the cards that the list itself calls missing
    skipped: list[Line]
    notes: list[Message]

    @property
    def cards(self) -> tuple[AnyCard, ...]:
        return tuple(card for card, _ in self.placed)


@dataclass(frozen=True)
class Question:
    """Which of these groups are in the deck?"""

    groups: list[tuple[str | Untagged, Placed]]  # by their tags, as written
    unread: list[Line]
    names_only_absent: bool
    aside: Reading  # with no cards

    def answer(self, chosen: Collection[int]) -> Reading:
        """Groups are numbered from 1."""
        held = (placed for n, (_, placed) in enumerate(self.groups, 1) if n in chosen)
        return replace(self.aside, placed=[one for placed in held for one in placed])


class _Standing(NamedTuple):
    status: Meaning  # held, absent, nothing or unclear
    tag: str | Untagged  # as written


def decide(found: Findings, deck: Counter[AnyCard], phrases: Phrases) -> Reading | Question:
    taggings = dict.fromkeys(mention.tags for mention in found.mentions)
    # A damaged first card stands before all the others, just as a title does.
    titles = {
        tag
        for tag in _titles(taggings)
        if tag.is_loose
        or tag.key
        or not looks_like_cards(phrases.read(tag.text).tokens, phrases.lexicon)
    }
    groups = _groups(found.mentions, {own: _standing(own, titles) for own in taggings}, deck)
    held = [one for key in groups if key.status in _PRESENT for one in groups[key]]
    absent = [card for key in groups if key.status is Meaning.ABSENT for card, _ in groups[key]]
    named = Counter(card for placed in groups.values() for card, _ in placed)
    notes = checks.notes_on(found, Counter(card for card, _ in held), named)
    if shown := ", ".join(sorted(str(tag) for tag in titles if not tag.is_loose)):
        notes.append(
            say("Every card has this, so I took it for a title: {tags}", tags=quote(shown, 200))
        )
    reading = Reading(sorted(held, key=lambda one: one[1]), absent, found.skipped, notes)

    # "Everything except 4S" leaves no doubt. "Full deck" over a few cards does.
    others = [(card, 0) for card in (deck - named).elements()]
    only_absent, has_rest = len(absent) == named.total(), "rest" in found.spellings
    says_all = has_rest or any(tags.has_sense(tag.text, "all") for tag in set().union(*taggings))
    if only_absent and says_all and not found.unread:
        return replace(reading, placed=others)
    if has_rest and held:
        found.problem(found.spellings["rest"], _THE_REST)
        found.require_no_problem()
    may_mean_others = only_absent or (
        (says_all or not held) and (named.total() - len(absent)) * 2 < deck.total()
    )
    if not (found.unread or may_mean_others or _sets_cards_apart(groups, absent, named - deck)):
        return reading
    options: list[tuple[str | Untagged, Placed]] = [(Untagged.OTHERS, others)] * bool(
        may_mean_others and others
    )
    options += _without_repeats(groups, named - deck)
    if options[MAX_GROUPS:]:
        raise RuleError(
            say(
                "The cards have over {most} different remarks that I do not know. "
                "Take the remarks out, and list only the cards that are in the deck.",
                most=MAX_GROUPS,
            )
        )
    return Question(options, found.unread, only_absent, replace(reading, placed=[], absent=[]))


def _sets_cards_apart(
    groups: dict[_Standing, Placed], absent: list[AnyCard], surplus: Counter[AnyCard]
) -> bool:
    """An unclear tag, no mark beside a tick, or a card that is both listed and called missing."""
    statuses = {standing.status for standing in groups}
    unmarked = {card for card, _ in groups.get(_Standing(Meaning.NOTHING, ""), ())} - {JOKER}
    is_named_twice = any(card in unmarked and surplus[card] for card in absent)
    return (
        Meaning.UNCLEAR in statuses or is_named_twice or bool(Meaning.HELD in statuses and unmarked)
    )


def _without_repeats(
    groups: dict[_Standing, Placed], surplus: Counter[AnyCard]
) -> list[tuple[str | Untagged, Placed]]:
    """A card that is listed, and named again under a tag, is a choice of its own."""
    plain = groups.get(_Standing(Meaning.NOTHING, ""), [])
    others = [(key.tag, placed) for key, placed in groups.items() if placed is not plain]
    twice = {card for _, placed in others for card, _ in placed if surplus[card]} & {
        c for c, _ in plain
    }
    options = [
        (key.tag, [one for one in placed if one[0] not in twice]) for key, placed in groups.items()
    ]
    options += [
        (
            f"{tag} (2×)" if isinstance(tag, str) else "2×",
            [one for one in placed if one[0] in twice],
        )
        for tag, placed in others
    ]
    return [(tag, placed) for tag, placed in options if placed]


def _titles(taggings: Collection[tuple[Tag, ...]]) -> set[Tag]:
    """The unknown tags that set no card apart."""
    present = [own for own in taggings if _status(own) is not Meaning.ABSENT] or taggings
    unknown = (tag for tag in next(iter(present)) if tag.meaning is Meaning.UNKNOWN)
    return {t for t in unknown if all(t in own for own in (present if t.is_loose else taggings))}


def _status(own: tuple[Tag, ...]) -> Meaning:
    """The nearest tag decides. But a tick under "Missing" may mean found, or missing indeed."""
    said = [Meaning.NOTHING, *(tag.meaning for tag in own if tag.is_status)]
    return Meaning.UNCLEAR if said[-1] is Meaning.HELD and Meaning.ABSENT in said else said[-1]


def _standing(own: tuple[Tag, ...], titles: set[Tag]) -> _Standing:
    status = _status(own)
    doubts = [
        tag
        for tag in own
        if tag.meaning in (Meaning.UNKNOWN, Meaning.UNCLEAR) and tag not in titles
    ]
    if status is Meaning.ABSENT:  # Bullets and brackets cannot bring such a card back.
        doubts = [tag for tag in doubts if tag.is_words or not tag.is_loose]
    telling = dict.fromkeys(quote(str(tag), 60) for tag in own if tag in doubts or tag.is_status)
    return _Standing(Meaning.UNCLEAR if doubts else status, " · ".join(telling))


def _groups(
    mentions: list[Mention], standings: dict[tuple[Tag, ...], _Standing], deck: Counter[AnyCard]
) -> dict[_Standing, Placed]:
    """A range or a whole suit gives up the cards that the list sets apart elsewhere."""
    stated = [
        (m, standings[m.tags].status in _PRESENT)
        for m in mentions
        if m.extent is not Extent.IMPLIED
    ]
    apart = Counter(card for m, is_present in stated if not is_present for card in m.cards)
    held_suits = {suit_of(m.cards[0]) for m, is_present in stated if is_present}
    groups: dict[_Standing, Placed] = {}
    for cards, extent, own, line, is_bare in mentions:
        standing = standings[own]
        if extent is Extent.IMPLIED:
            taken = held_suits | set(map(suit_of, apart if is_bare else ()))
            cards = tuple(card for card in cards if suit_of(card) not in taken)
        if extent is not Extent.NAMED and standing.status in _PRESENT:
            counted = Counter({card: 1 if extent is Extent.RANGE else deck[card] for card in cards})
            cards, apart = tuple((counted - apart).elements()), apart - counted
            if extent is not Extent.RANGE:  # It needs no tick, and casts no doubt on others.
                standing = _Standing(Meaning.NOTHING, Untagged.WHOLE)
        copies = max([tag.copies for tag in own], default=1)
        if cards:
            groups.setdefault(standing, []).extend(
                (c, line.number) for c in cards for _ in range(copies)
            )
    return groups
