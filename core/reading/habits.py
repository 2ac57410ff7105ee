"""Finds notation that is ambiguous, given how the rest of the list is written."""

from collections import Counter
from itertools import groupby

from core.cards import Card, Rank, suit_of
from core.reading.count import Piece, Reason
from core.reading.mentions import Findings, Form, Habit

# Each habit is doubtful in a list that also has one of these: 12 may be a count, or D Diamonds.
_CLASHES = {
    Habit.COURT_AS_NUMBER: {Habit.NAMED_COURT, Habit.ENGLISH_COURT, Habit.FOREIGN_COURT},
    Habit.ACE_AS_1: {Habit.OTHER_ACE},
    Habit.FOREIGN_COURT: {Habit.ENGLISH_COURT, Habit.SUIT_AS_LETTER},
}
_MANY = 8


def doubts_from_habits(found: Findings) -> list[Piece]:
    habits = {clue.habit: (line, clue.text) for clue, line in reversed(found.clues)}
    held = [mention for mention in found.mentions if mention.copies]
    named = Counter([suit_of(one.cards[0]) for one in held if one.form is Form.NAMED])
    sizes = Counter([suit_of(card) for mention in held for card in mention.cards])
    doubtful = [habit for habit, others in _CLASHES.items() if not others.isdisjoint(habits)]
    if Habit.LOWERCASE_CODE not in habits:  # "2s and 3s" may be all the twos and threes.
        doubtful.append(Habit.LIKE_A_PLURAL)
    # Among many cards that are named singly, "Spades 4 5" is probably not two cards.
    if Habit.ONE_BY_ONE in habits and named.total() >= _MANY:
        doubtful.append(Habit.IN_RUNS)
    if any(2 * sizes[suit] < len(Rank) for suit in sizes if suit is not None):
        doubtful.append(Habit.SUIT_IS_OK)  # Beside "Spades ok", "Hearts Q" may name a missing card.
    doubts = [habits[habit] for habit in doubtful if habit in habits]

    # "Hearts 12" may be a count, unless the list clearly names its cards one by one.
    if Habit.LONE_NUMBER in habits and max(named.values(), default=0) < 2:
        lone = [(clue, line) for clue, line in found.clues if clue.habit is Habit.LONE_NUMBER]
        for (_, text, (card,), number), line in lone:
            is_sure = named.total() > len(lone) and number <= Rank.TEN
            if sizes[suit_of(card)] == 1 and not is_sure:
                doubts.append((line, text))

    # A number that is out of order in its suit may be a count too, as in "Hearts: A 2 K 3".
    listed = [one for one in held if one.form is Form.LISTED] if Habit.IN_RUNS in habits else []
    for (line, _), run in groupby(listed, lambda one: (one.line, suit_of(one.cards[0]))):
        written = [card.rank for one in run for card in one.cards if isinstance(card, Card)]
        ranks = [rank for rank in written if rank is not Rank.ACE]
        if sorted(ranks) not in (ranks, ranks[::-1]):
            doubts.append((line, " ".join(rank.symbol for rank in written)))
    return [Piece(line, text, Reason.TWO_WAYS) for line, text in doubts]
