"""/deal: four hands, and a race to name the four cards that are not in them."""

from typing import Any

from bot.features import shared
from bot.runtime.game import Game
from bot.runtime.replies import Reply, Where, private
from bot.runtime.turn import Turn, new_secret, transactional
from bot.store import standings
from bot.ui.screen import Accent, Button, Buttons, Form, Heading, Screen, Small, Text
from core.deal import REMOVED, Deal
from core.members import Member, Roster
from core.missing import Audit
from core.standings import Board
from core.wording import counted, duration


def screen(deal: Deal) -> Screen:
    if deal.is_over:
        return _ending(deal)
    return Screen(
        Heading(f"{deal.dealer.name}'s deal" + (", sorted" if deal.is_sorted else "")),
        Text("Four cards have left the deck. The first to name them wins."),
        *(
            shared.sorted_pack(_audit(deal, deal.dealer))
            if deal.is_sorted
            else [shared.hands(deal.cut)]
        ),
        Small("Anyone has three guesses. Sort and Show missing are the dealer's."),
        Buttons(
            Button("Guess", "guess", style="primary"),
            None if deal.is_sorted else Button("Sort", "sort"),
            Button("Show missing", "show"),
        ),
    )


def _audit(deal: Deal, dealer: Member) -> Audit:
    return Audit.of(deal.cut.dealt, dealer.name)


def _ending(deal: Deal) -> Screen:
    named = [deal.dealer, deal.winner or deal.dealer]
    roster = Roster(named)
    audit = _audit(deal, roster.shown(deal.dealer))
    if deal.winner and deal.won_at:
        winner, time = roster.shown(deal.winner), duration(deal.won_at - deal.dealt_at)
        heading = f"{winner.name} wins the race in {time}!"
    else:
        heading = f"{deal.dealer.name} shows the missing cards"
    return Screen(
        Heading(heading),
        shared.who_is_who(roster, named),
        Small("A win at one's own deal is not counted.") if deal.winner == deal.dealer else None,
        *shared.report(audit),
        shared.pack_file(audit) if deal.is_sorted else None,
        Buttons(Button("Deal again", "again")),
        accent=Accent.GOLD if deal.winner else Accent.FELT,
    )


def export(deal: Deal, member: Member) -> dict[str, Any]:
    return {
        "role": "dealer" if member == deal.dealer else "guesser",
        "wrong_guesses": deal.guessers.count(member),
        "cards_guessed": [shared.listed(guess) for guess in deal.misses_of(member)],
        "won": deal.winner == member,
    }


# Sorting is no new phase, so a guess that was being typed meanwhile still counts.
deals = Game("deal", Deal, screen, phase=lambda deal: deal.is_over, export=export)


@deals.command("Deal 48 cards to four players, and race to name the four that are missing")
@deals.action("again")
@transactional
def deal(turn: Turn) -> Reply:
    return deals.open(turn, Deal(new_secret(), turn.member, turn.now)).show(Where.PUBLIC)


@deals.move("sort")
def sort(deal: Deal, turn: Turn) -> Deal:
    return deal.sort(turn.member)


@deals.move("show")
def show_missing(deal: Deal, turn: Turn) -> Deal:
    return deal.show_missing(turn.member)


def _too_late(deal: Deal, turn: Turn) -> str:
    if deal.winner == turn.member:
        return "You have won this race already. Press Deal again for another."
    if deal.winner:
        return "Too late: someone else named the four cards first, so your guess did not count."
    return "Too late: the dealer has shown the missing cards, so your guess did not count."


@deals.move("guess", late=_too_late)
def ask(deal: Deal, turn: Turn) -> Form:
    deal.require_guesser(turn.member)
    return shared.GUESS_FORM


@deals.move("guessed", late=_too_late)
def guess(deal: Deal, turn: Turn) -> Deal | tuple[Deal, Reply]:
    deal = deal.guess(turn.member, shared.read_guess(turn), turn.now)
    if deal.counted_winner:
        standings.record_feat(turn.db, turn.guild_id, deal.counted_winner, Board.RACES)
    if deal.is_over:
        return deal
    cards = deal.misses_of(turn.member)[-1]
    left = counted(deal.guesses_left(turn.member), "guess", "guesses")
    verdict = Screen(
        Heading(f"{deal.cut.count_right(cards)} of {REMOVED} right"),
        Text(f"You guessed {shared.listed(cards)}.", f"You have {left} left."),
        accent=Accent.GREY,
    )
    return deal, private(verdict)
