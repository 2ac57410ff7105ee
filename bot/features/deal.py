"""/deal: four hands, and a race to name the four cards that are not in them."""

from typing import Any

from bot.features import shared
from bot.runtime.game import Game
from bot.runtime.replies import Outcome, Reply, Where, private
from bot.runtime.request import Transaction, new_secret
from bot.store import standings
from bot.ui.screen import Accent, Block, Button, Buttons, Heading, Screen, Small, Text
from core.games.deal import REMOVED, Deal
from core.games.standings import Board
from core.language import ENGLISH
from core.members import Member, Roster
from core.messages import Message, listed, say
from core.missing.audit import Audit


def screen(deal: Deal) -> Screen:
    if deal.is_over:
        return _ending(deal)
    title = say("{dealer}'s deal", dealer=deal.dealer)
    cards: list[Block] = [shared.hands(deal.cut)]
    if deal.is_sorted:
        title = say("{dealer}'s deal, sorted", dealer=deal.dealer)
        cards = shared.sorted_pack(_audit(deal, deal.dealer))
    return Screen(
        Heading(title),
        Text(say("Four cards have left the deck. The first to name them wins.")),
        *cards,
        Small(say("Anyone has three guesses. Sort and Show missing are the dealer's.")),
        Buttons(
            shared.GUESS_BUTTON,
            None if deal.is_sorted else Button(say("Sort"), "sort"),
            Button(say("Show missing"), "show"),
        ),
    )


def _audit(deal: Deal, dealer: Member) -> Audit:
    return Audit.of(deal.cut.dealt, ENGLISH.text(dealer))  # for the classic report


def _ending(deal: Deal) -> Screen:
    named = [deal.dealer, deal.winner or deal.dealer]
    roster = Roster(named)
    audit = _audit(deal, roster.shown(deal.dealer))
    if deal.winner and deal.won_at:
        winner, time = roster.shown(deal.winner), deal.won_at - deal.dealt_at
        heading = say("{player} wins the race in {time}!", player=winner, time=time)
    else:
        heading = say("{dealer} shows the missing cards", dealer=deal.dealer)
    not_counted = Small(say("A win at one's own deal is not counted."))
    return Screen(
        Heading(heading),
        shared.who_is_who(roster, named),
        not_counted if deal.winner == deal.dealer else None,
        *shared.report(audit),
        shared.pack_file(audit) if deal.is_sorted else None,
        Buttons(Button(say("Deal again"), "again")),
        accent=Accent.GOLD if deal.winner else Accent.FELT,
    )


def export(deal: Deal, member: Member) -> dict[str, Any]:
    return {
        "role": "dealer" if member == deal.dealer else "guesser",
        "wrong_guesses": len(deal.misses_of(member)),
        "cards_guessed": [shared.for_export(guess) for guess in deal.misses_of(member) if guess],
        "won": deal.winner == member,
    }


# Sorting is no new phase, so a guess that was being typed meanwhile still counts.
deals = Game("deal", Deal, screen, phase=lambda deal: deal.is_over, export=export)


@deals.command(say("Deal 48 cards to four players, and race to name the four that are missing"))
@deals.action("again")
def deal(tx: Transaction) -> Reply:
    return deals.open(tx, Deal(new_secret(), tx.member, tx.now)).show(Where.PUBLIC)


@deals.move("sort")
def sort(deal: Deal, tx: Transaction) -> Outcome[Deal]:
    return Outcome(deal.sort(tx.member))


@deals.move("show")
def show_missing(deal: Deal, tx: Transaction) -> Outcome[Deal]:
    return Outcome(deal.show_missing(tx.member))


def _too_late(deal: Deal, tx: Transaction) -> Message:
    if deal.winner == tx.member:
        return say("You have won this race already. Press Deal again for another.")
    if deal.winner:
        return say(
            "Too late: someone else named the four cards first, so your guess did not count."
        )
    return say("Too late: the dealer has shown the missing cards, so your guess did not count.")


@deals.move("guess", late=_too_late)
def ask(deal: Deal, tx: Transaction) -> Outcome[Deal]:
    deal.require_guesser(tx.member)
    return Outcome(deal, shared.GUESS_FORM)


@deals.move("guessed", late=_too_late)
def guess(deal: Deal, tx: Transaction) -> Outcome[Deal]:
    deal = deal.guess(tx.member, shared.read_guess(tx), tx.now)
    if deal.is_over:
        if deal.winner != deal.dealer:
            standings.record(tx.db, tx.guild_id, feats=[(tx.member, Board.RACES)])
        return Outcome(deal)
    cards = deal.misses_of(tx.member)[-1]
    verdict = Screen(
        Heading(say("{right} of {total} right", right=deal.cut.count_right(cards), total=REMOVED)),
        Text(
            say("You guessed {cards}.", cards=listed(cards)),
            shared.guesses_left(deal.guesses_left(tx.member)),
        ),
        accent=Accent.GREY,
    )
    return Outcome(deal, private(verdict))
