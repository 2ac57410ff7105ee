"""Marks the duel: two cards from Jack to Ace, and the verdict that follows from them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from core.cards import Card
from core.games.duel import DUEL_CARDS, Showdown
from core.language import ENGLISH
from core.marking import names
from core.marking.marks import CORRECT, Mark, not_checked, worst, wrong
from core.marking.transcript import CARD, Transcript, card_of, pattern
from core.members import Member
from core.messages import say

_STATEMENT = pattern(
    rf"(?P<drew>drew[ :]*(?:(?:an?|the) )?{CARD})"
    r"|(?P<win>wins ?the ?game|\b(?:wins|won(?: the game)?|is the winner)(?= ?[!.]|$))"
    r"|(?P<loss>\b(?:loses|lost)(?: the game|(?= ?[!.]|$)))"
    r"|(?P<draw>(?:game ?is|it'?s|it is) ?a ?(?:draw|tie)|game is (?:drawn?|tied?)(?= ?[!.]|$))"
    r"|(?P<violation>violation ?of ?(?:the )?rules)"
    r"|(?P<void>game ?is ?void)"
)
_STATES_A_RULE = pattern(r"\b(?:if|when|who(?:ever)?|otherwise|high(?:er|est)?) \w")
_OUTCOME = pattern(r"\b(?:winner|loser|beats|defeats|tied?)\b")
_PROMPT = re.compile(r".*[:?>](?=.*\w)")
_LONGEST_NAME = 200
_MOST_TYPED = 6  # names, including any that the program refused


class _Said(NamedTuple):
    """One statement in the output, such as a draw or a verdict."""

    kind: str  # a group of _STATEMENT
    line: int
    name: str  # the text before the statement, without any prompt
    card: Card | None = None
    is_legible: bool = True
    may_be_a_rule: bool = False  # as in "The higher card wins the game!"
    may_be_a_label: bool = False  # as in "Test 2: violation of rules"


@dataclass
class _Game:
    draws: list[_Said] = field(default_factory=list)
    verdicts: list[_Said] = field(default_factory=list)
    losses: list[_Said] = field(default_factory=list)
    typed: list[str] = field(default_factory=list)  # the names that were typed at prompts
    unread_at: int | None = None  # a line that states the outcome in wording that is not understood

    def has_player(self, name: str) -> bool:
        return any(names.may_be_same(name, draw.name) for draw in self.draws[:2])


def mark(output: Transcript) -> Mark | None:
    """Return None if the output has no duel."""
    if not output.mentions("drew", "wins the game", "game is"):
        return None
    games = [_Game()]
    for said in _statements(output):
        if said.kind == "drew":
            if games[-1].verdicts:
                games.append(_Game())
            games[-1].draws.append(said)
        elif not said.may_be_a_rule or any(said.name == one.name for one in games[-1].draws[:2]):
            (games[-1].losses if said.kind == "loss" else games[-1].verdicts).append(said)
    if not (games[0].draws or games[0].verdicts):
        return None
    _read_other_lines(games, output)
    return worst(_mark_game(game, output, is_series=len(games) > 1) for game in games)


def _read_other_lines(games: list[_Game], output: Transcript) -> None:
    """Fill in each game's `typed`, and the last game's `unread_at`."""
    known = {said.line for game in games for said in (*game.draws, *game.verdicts, *game.losses)}
    played = [game for game in games if game.draws]
    output.accounted_for |= known
    for game in played:
        start = end = game.draws[0].line - 1
        while start and start not in output.accounted_for:
            start -= 1
        answers = list(names.typed_in(output.lines[start:end]))
        known.update(start + at + 1 for at, _ in answers)
        game.typed = [name for _, name in answers[-_MOST_TYPED:]]
    output.accounted_for |= known
    for found in _OUTCOME.finditer(output.text) if played else ():
        line = output.line_at(found.start())
        if line > played[0].draws[0].line and line not in known:
            played[-1].unread_at = line
            break


def _statements(output: Transcript) -> Iterator[_Said]:
    for line, text in enumerate(output.lines, 1):
        start, is_rule = 0, bool(_STATES_A_RULE.search(text))
        for found in _STATEMENT.finditer(text):
            lead, start = text[start : found.start()][-_LONGEST_NAME:], found.end()
            prompt = _PROMPT.match(lead)
            name = lead[prompt.end() if prompt else 0 :].strip()
            if found["drew"]:
                yield _Said("drew", line, name, card_of(found), names.is_legible(lead))
            else:
                is_label = bool(prompt) or not (found["win"] or lead.strip().lower() in ("", "the"))
                kind = found.lastgroup or ""
                yield _Said(kind, line, name, may_be_a_rule=is_rule, may_be_a_label=is_label)


def _mark_game(game: _Game, output: Transcript, *, is_series: bool) -> Mark:
    if len(game.draws) != 2:
        reason = say(
            'A game needs two lines such as "{example}" before its verdict.',
            example="Mary drew King of Hearts",
        )
        return not_checked(reason, (game.draws or game.verdicts)[0].line)
    one, other = game.draws
    if not (one.card and other.card):
        return output.impossible_card(other.line if one.card else one.line)
    for draw in game.draws:
        if draw.card not in DUEL_CARDS:
            return wrong(draw.line, say("A Jack, Queen, King or Ace should stand here."))
    if not game.verdicts:
        return not_checked(say("I found no verdict after these two cards."), other.line)
    showdown = Showdown("", Member(1, one.name), Member(2, other.name), one.card, other.card)
    marks = [_mark_verdicts(showdown, game, output, is_series=is_series)]
    marks += (_mark_loss(showdown, said) for said in game.losses if said.line >= other.line)
    is_typed = len(game.typed) < 2 or names.were_typed(one.name, other.name, game.typed)
    if not (is_typed and one.name and other.name):
        marks.append(not_checked(say("These players are not the two who were named."), one.line))
    if showdown.winner and names.are_alike(one.name, other.name) and not other.is_legible:
        marks.append(_unclear_player(game.verdicts[0]))
    if game.unread_at:
        marks.append(_unclear_game(game.unread_at))
    return worst(marks)


def _unclear_player(said: _Said) -> Mark:
    return not_checked(say("I cannot tell which player this names."), said.line)


def _unclear_game(line: int) -> Mark:
    return not_checked(say("I cannot tell which game this verdict is for."), line)


def _verdict(showdown: Showdown) -> str:
    return " ".join(map(ENGLISH.text, showdown.verdict()))


def _mark_loss(showdown: Showdown, said: _Said) -> Mark:
    """Accept a true "Mary loses". A false one is not Wrong, since it may be about a series."""
    if not (winner := showdown.winner):
        return _unclear_game(said.line)
    is_loser = names.names_winner(said.name, showdown.rival_of(winner).name, winner.name)
    if is_loser is None:
        return _unclear_player(said)
    detail = say('These two cards give "{verdict}"', verdict=_verdict(showdown))
    return CORRECT if is_loser else not_checked(detail, said.line)


def _mark_verdicts(showdown: Showdown, game: _Game, output: Transcript, *, is_series: bool) -> Mark:
    verdicts, winner = game.verdicts, showdown.winner
    expected = ["win"] if winner else ["violation", "void"] if showdown.is_void else ["draw"]
    right = _verdict(showdown)
    for at, said in enumerate(verdicts):
        # An extra verdict may be a series' result, part of another game, or a title.
        if at >= len(expected):
            between = output.lines[verdicts[at - 1].line : said.line - 1]
            is_apart = any(between) or (is_series and (said.kind == "win" or bool(between)))
            if is_apart or said.may_be_a_label:
                return _unclear_game(said.line)
        is_right: bool | None = said.kind in expected
        if said.kind == "win" and winner:
            is_right = names.names_winner(said.name, winner.name, showdown.rival_of(winner).name)
        elif said.kind == "win" and not game.has_player(said.name):  # Nobody wins.
            is_right = None
        if is_right is None:
            return _unclear_player(said)
        if not is_right:
            return wrong(said.line, say('These two cards give "{verdict}"', verdict=right))
    if [said.kind for said in verdicts] != expected:
        reason = say('The verdict is cut short or repeated. In full it is "{text}"', text=right)
        return not_checked(reason, verdicts[-1].line)
    return CORRECT
