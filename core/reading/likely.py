"""Groups a draft's cards by their remarks, and guesses which groups are in the deck.

A poor guess here costs the member a tap, and never gives a wrong report.
"""

from collections import Counter

from core.cards import JOKER, AnyCard, Rank, suit_of
from core.reading.count import Group, Unmentioned
from core.reading.meanings import Context, answer_in, role_of
from core.reading.mentions import Column, Findings, Form, Mention, Place, Remark

Copy = tuple[AnyCard, Mention]  # one copy of a card, and the mention that it came from
_Groups = dict[tuple[bool, tuple[Remark, ...]], list[Copy]]  # keyed by (is held, remarks)

_MOST_GROUPS = 21  # A menu has 25 options. The last four are kept for catch-all groups.
_MOST_VALUES = 6  # A column with more values, such as dates, is grouped as filled or blank.
_FEW = len(Rank) - 1


def likely_groups(copies: list[Copy], found: Findings, context: Context, gaps: bool) -> list[Group]:
    """`gaps` says that the list names some absent cards, and leaves others unmentioned."""
    shown = [one for one in copies if one[1].form not in (Form.EXCEPTED, Form.NONE)]
    groups = _guessed(_grouped_by_remarks(_without_restated(shown, context.deck)), context)
    held = sum(len(group.placed) for group in groups if group.is_likely)
    # The unmentioned cards may be exactly the ones that the member has.
    named = (one for one in found.mentions if not (one.remarks and one.form is Form.NONE))
    mentioned = {card for mention in named for card in mention.cards}
    others = [(card, 0) for card in context.deck.elements() if card not in mentioned]
    # "Clubs 13" may be a count, so a suit needs two cards to count as mentioned.
    suits = Counter(map(suit_of, mentioned))
    of_other_suits = [one for one in others if one[0] is not JOKER and suits[suit_of(one[0])] < 2]
    if held and of_other_suits and any(mention.form > Form.NAMED for mention in found.mentions):
        groups.append(Group((Unmentioned.SUITS,), of_other_suits, is_likely=False))
        others = [one for one in others if one not in of_other_suits]
    if others and (gaps or 2 * held < context.deck.total()):
        groups.insert(len(groups) if held else 0, Group((Unmentioned.CARDS,), others, not held))
    return groups


def _without_restated(copies: list[Copy], deck: Counter[AnyCard]) -> list[Copy]:
    """Count a card once if it is listed and later named again with a remark. Keep the later one."""
    excess = Counter(card for card, _ in copies) - deck
    last_said, kept = {card: mention.remarks for card, mention in copies}, []
    for card, mention in copies:
        if excess[card] and excess.total() <= _FEW and mention.remarks != last_said[card]:
            excess[card] -= 1
        else:
            kept.append((card, mention))
    return kept


def _grouped_by_remarks(copies: list[Copy]) -> _Groups:
    remarks = {remark for _, mention in copies for remark in mention.remarks}
    sizes = Counter(key for key, _ in remarks)
    wide = {key for key in sizes if isinstance(key, Column) and sizes[key] > _MOST_VALUES}
    groups: _Groups = {}
    for card, mention in copies:
        relevant = [one for one in mention.remarks if sizes[one.key] > 1 or not mention.copies]
        said = tuple(Remark(key, "…" if text and key in wide else text) for key, text in relevant)
        if (bool(mention.copies), said) not in groups and len(groups) >= _MOST_GROUPS:
            said = (Remark(Place.NEARBY, "…"),)
        groups.setdefault((bool(mention.copies), said), []).append((card, mention))
    return groups


def _guessed(groups: _Groups, context: Context) -> list[Group]:
    def has_a_label(said: tuple[Remark, ...]) -> bool:
        labels = [str(text) for key, text in said if key is Place.LABEL and str(text)[1:]]
        answers = (
            answer_in(text, context.lexicon)
            for text in labels
            if not role_of(text.rstrip("0123456789"))
        )
        return not all(answer and answer.is_certain for answer in answers)

    held = {said: Counter(card for card, _ in own) for (has, said), own in groups.items() if has}
    unlabelled = max((held[said].total() for said in held if not has_a_label(said)), default=0)
    is_a_checklist = len(groups) == 2 and sum(held.values(), Counter()) == context.deck
    room, guessed = context.deck, []
    for (is_held, said), own in groups.items():
        is_misspelt = any(key is Place.MISSPELT and text for key, text in said)
        is_likely = is_held and not (
            # A small labelled group beside unlabelled cards, such as "Dog ate: 4S".
            (has_a_label(said) and len(own) <= unlabelled)
            # A few cards set apart in a list of the whole deck are probably missing.
            or (is_a_checklist and len(own) <= _FEW and not is_misspelt)
            # A group that mostly repeats earlier cards is probably a second deck.
            or (room != context.deck and 2 * (held[said] - room).total() > len(own) > 2)
        )
        room = room - held[said] if is_likely else room
        name = tuple(filter(None, dict.fromkeys(remark.shown for remark in said)))
        guessed.append(Group(name, [(card, mention.line) for card, mention in own], is_likely))
    return guessed
