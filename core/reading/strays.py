"""Turns the tokens that no rule used into remarks on nearby cards, or into an "except".

If it is unclear which cards a remark belongs to, it is marked `NEARBY`, which makes a draft.
"""

import re
from itertools import pairwise, takewhile

from core.cards import JOKER, suit_of
from core.reading.count import Piece, Reason
from core.reading.mentions import Form, Place, Remark
from core.reading.phrase import Phrase
from core.reading.tokens import Token
from core.reading.vocabulary import Kind

BULLETS = ("-", "*", "•", ">", "#")
# "All but two" and "missing 1" may give a count.
_A_SMALL_NUMBER = re.compile(r"(?i)\W*(?:[123]|one|two|three|four)\W*(?:$|[^\W\d]{4})")


def attach_strays(phrase: Phrase) -> None:
    size, strays = len(phrase.mentions), phrase.strays
    ends = dict(pairwise([*sorted(strays), size]))
    for at, tokens in strays.items():
        if _make_exceptions(phrase, tokens, range(at, ends[at])):
            continue
        kinds, is_a_word = {token.kind for token in tokens}, tokens[-1].word.isalpha()
        is_a_label = tokens[-1].kind is Kind.COLON or kinds <= {Kind.HELD, Kind.ABSENT}
        if at == 0 and (size == 1 or is_a_label or tokens[-1].word in BULLETS):
            place, cards = Place.LABEL, range(ends[at])
        elif len(strays) == size and not (0 in strays and size in strays):  # one stray per card
            place, cards = Place.MARK, range(at, at + 1) if 0 in strays else range(at - 1, at)
        elif at == 0 or (
            at < size and is_a_label and phrase.text[tokens[-1].end :][:1] not in ",;.)"
        ):
            is_sure = tokens[-1].kind is Kind.COLON and "before" not in phrase.suit_places
            place = Place.LABEL if is_sure else Place.NEARBY
            cards = range(at, ends[at] if is_a_word or is_a_label else at + 1)
        else:
            place, cards = Place.MARK if size == 1 else Place.NEARBY, range(at - 1, at)
        for index in cards:
            remarks = (*phrase.mentions[index].remarks, Remark(place, phrase.written(*tokens)))
            phrase.mentions[index] = phrase.mentions[index]._replace(remarks=remarks)


def _make_exceptions(phrase: Phrase, tokens: list[Token], after: range) -> bool:
    """Apply an "except" that follows "all" or a range. Return whether it removed any cards."""
    word, mentions = tokens[0], phrase.mentions
    is_except = word.kind in (Kind.ABSENT, Kind.NO) and word.word[1:]
    if not is_except or any(one.kind is not Kind.COLON for one in tokens[1:]) or not after.start:
        return False
    wholes = [one for one in mentions[: after.start][-20:] if one.form in (Form.RANGE, Form.WHOLE)]
    scope = {card for whole in wholes for card in whole.cards}
    if not wholes or mentions[after.start - 1].form < Form.RANGE:
        return False
    taken = list(takewhile(lambda at: scope.issuperset(mentions[at].cards), after))
    cards = [card for at in taken for card in mentions[at].cards]
    following = [mentions[at] for at in after[len(taken) :][:1]]
    # The exception's end is unclear in "no A, 2, 3, 4, 5, 6, 7, 8" and in "2 to 9 except 4, J".
    may_end_sooner = 2 * len(cards) > len(wholes[-1].cards) or JOKER in cards
    suits = set(map(suit_of, cards))
    may_go_on = any(one.form is Form.NAMED or suit_of(one.cards[0]) in suits for one in following)
    is_a_count = _A_SMALL_NUMBER.match(phrase.text, tokens[-1].end)
    # In "all except 4S, all hearts", the hearts may be held.
    may_end_sooner |= any(mentions[at].form is Form.WHOLE for at in taken[1:])
    if taken and (may_end_sooner or may_go_on or is_a_count or mentions[taken[-1]].copies != 1):
        phrase.doubts.append(Piece(0, phrase.text[word.start :], Reason.TWO_WAYS))
    phrase.note_spellings([word] if taken else [])
    for at in taken:
        mentions[at] = mentions[at]._replace(form=Form.EXCEPTED, remarks=(), copies=0)
    return bool(taken)
