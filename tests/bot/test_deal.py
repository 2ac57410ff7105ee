from datetime import timedelta

import discord
import pytest

from core.cards import sorted_pack
from core.reading.reader import read_text
from tests.bot.club import absent_from, cards_in, typed
from tests.bot.test_duel import forget


def report_lines(name, missing):
    numbered = [f"Card{n}: {card.classic}" for n, card in enumerate(missing, 1)]
    return [f"The Missing Cards of {name}:", *numbered]


async def test_a_deal_is_shown_sorted_and_ended(club):
    deal = await club.run(club.mary, "deal")
    cards, missing = cards_in(deal.alt), absent_from(deal.alt)
    assert not deal.private
    assert (len(cards), len(missing)) == (48, 4)
    assert (await deal.file("cards.png")).startswith(b"\x89PNG")

    text = await club.press(club.jack, deal, "Text")
    assert text.private
    hands = [cards[first : first + 12] for first in range(0, 48, 12)]
    assert [list(read_text("\n".join(lines)).cards) for lines in text.code] == hands
    assert max(map(len, text.lines)) <= 32
    assert (await text.file("hands.txt")).decode().splitlines() == [
        f"Player{n}: " + ", ".join(card.classic for card in hand) for n, hand in enumerate(hands, 1)
    ]

    pack = await club.press(club.mary, deal, "Sort")
    in_order = [card.classic for card in sorted_pack(cards)]
    assert (await pack.file("pack.txt")).decode() == "\n".join(in_order) + "\n"
    assert (await club.press(club.jack, pack, "Text")).code == [
        ["The Pack Cards are:", *(f"Card{n}: {card}" for n, card in enumerate(in_order, 1))]
    ]

    ended = await club.press(club.mary, pack, "Show missing")
    assert ended.message.id == deal.message.id
    assert ended.code == [report_lines("Mary", missing)]
    assert (await ended.file("missingCards.txt")).decode() == "".join(
        f"Card{n} {card.classic}\n" for n, card in enumerate(missing, 1)
    )
    again = await club.press(club.jack, ended, "Deal again")
    assert "Jack's deal" in again.lines
    assert again.message.id != deal.message.id


@pytest.mark.parametrize("label", ["Sort", "Show missing"])
async def test_only_the_dealer_sorts_and_shows(club, label):
    deal = await club.run(club.mary, "deal")
    assert (await club.press(club.jack, deal, label)).is_refusal("only the dealer")


async def test_the_first_right_guess_wins_and_is_counted(club):
    deal = await club.run(club.mary, "deal")
    missing = absent_from(deal.alt)
    late = await club.press(club.ace, deal, "Guess")
    form = await club.press(club.jack, deal, "Guess")
    await club.press(club.mary, deal, "Sort")
    await club.wait(timedelta(seconds=83))
    await club.restart()

    won = await club.fill(club.jack, form, typed(reversed(missing)))
    assert won.message.id == deal.message.id
    assert "Jack wins the race in 1 min 23 s!" in won.lines
    assert won.code == [report_lines("Mary", missing)]
    beaten = await club.fill(club.ace, late, typed(missing))
    assert beaten.text == won.text
    assert "Too late: someone else named the four cards first" in beaten.aside
    assert "Races won: 1" in (await club.run(club.jack, "stats")).lines
    assert "Races won: 0" in (await club.run(club.ace, "stats")).lines


async def test_three_wrong_guesses_and_entries_that_cost_nothing(club):
    deal = await club.run(club.mary, "deal")
    wrong = []
    for entry, cause in [
        ("AS KH", "That is 2 cards"),
        ("AS AS KH QD", "same card twice"),
        ("AS KH QD Joker", "no jokers"),
        ("Spde 4, AS, KH, QD", "Spde"),
    ]:
        assert (await club.guess(club.jack, deal, entry)).is_refusal(cause)
    for number, left in enumerate(("2 guesses", "1 guess", "0 guesses")):
        if number:
            again = await club.guess(club.jack, deal, typed(reversed(wrong)))
            assert again.is_refusal("tried those four already, with 2 of 4 right")
        wrong = absent_from(deal.alt)[:2] + cards_in(deal.alt)[number : number + 2]
        verdict = await club.guess(club.jack, deal, typed(wrong))
        assert verdict.private
        assert {"2 of 4 right", f"You have {left} left."} <= set(verdict.lines)
    assert (await club.press(club.jack, deal, "Guess")).is_refusal("used your three guesses")
    assert "You have 2 guesses left." in (await club.guess(club.ace, deal, typed(wrong))).lines


async def test_a_dealers_own_win_is_not_counted(club):
    deal = await club.run(club.mary, "deal")
    won = await club.guess(club.mary, deal, typed(absent_from(deal.alt)))
    assert "Mary wins the race in 0 s!" in won.lines
    assert "Races won: 0" in (await club.run(club.mary, "stats")).lines


@pytest.mark.both_databases
async def test_a_dealer_cannot_win_their_own_race_by_deleting_their_data(club):
    deal = await club.run(club.mary, "deal")
    await club.guess(club.jack, deal, typed(cards_in(deal.alt)[:4]))
    form = await club.press(club.mary, deal, "Guess")
    await club.run(club.mary, "missing")
    await forget(club, club.mary)
    assert (await club.fill(club.mary, form, typed(absent_from(deal.alt)))).is_refusal(
        "race is off"
    )
    assert (await club.press(club.jack, deal, "Guess")).is_refusal("race is off")
    assert "Races won: 0" in (await club.run(club.mary, "stats")).lines


async def test_a_winner_with_the_dealers_name_is_told_apart(club):
    deal = await club.run(club.mary, "deal")
    twin = club.member("other", nick="Mary")
    won = await club.guess(twin, deal, typed(absent_from(deal.alt)))
    assert won.lines[0].startswith("Mary (2) wins the race")
    assert f"Mary (2) is <@{twin.id}>." in won.text


async def test_nothing_public_names_a_missing_card_while_the_race_is_on(club):
    deal = await club.run(club.mary, "deal")
    missing = absent_from(deal.alt)
    await club.guess(club.jack, deal, typed(missing[:3] + cards_in(deal.alt)[:1]))
    await club.run(club.mary, "missing")
    pack = await club.press(club.mary, deal, "Sort")

    assert [message.id for message in club.channel.history(viewer=club.ace)] == [deal.message.id]
    public = repr(deal.parts) + repr(pack.parts) + (await pack.file("pack.txt")).decode()
    for card in missing:
        assert str(card) not in public
        assert card.classic not in public
        assert card.rank.word not in pack.alt.split(card.suit.plural + ": ")[1].split(".")[0].split(
            ", "
        )
    for shown in (deal, pack):
        assert {one.split(":", 3)[3] for one in shown.buttons.values()} == {
            deal.buttons["Guess"].split(":", 3)[3]
        }
        assert all(one.endswith(":0:") for one in shown.buttons.values())


async def test_without_attach_files_the_text_forms_are_shown_with_the_reason(club):
    barred = discord.PermissionOverwrite(attach_files=False)
    channel = club.guild.create_text_channel("plain", overwrites={club.guild.default_role: barred})
    # SimCord's bot is an administrator by a role of its own, which no overwrite limits.
    for role in club.env.backend.get_guild(club.guild.id).roles.values():
        role.permissions &= ~discord.Permissions(administrator=True).value
    deal = await club.run(club.mary, "deal", channel=channel)
    assert len(deal.code) == 4
    ended = await club.press(club.mary, deal, "Sort", "Show missing")
    assert len(ended.code[0]) == 5
    for shown in (deal, ended):
        assert not shown.attachments
        assert "I may not attach files here" in shown.text


async def test_a_refused_picture_becomes_text_and_keeps_the_files(club):
    deal = await club.run(club.mary, "deal")
    club.env.inject_error("POST", "/interactions/*", status=400, code=50035)
    pack = await club.press(club.mary, deal, "Sort")
    assert list(pack.attachments) == ["pack.txt"]
    assert pack.code[0][0] == "The Pack Cards are:"
    assert "Discord refused the picture" in pack.text


async def test_a_game_is_pruned_after_thirty_idle_days_and_totals_stay(club):
    old, kept = await club.run(club.mary, "deal"), await club.run(club.mary, "deal")
    old = await club.guess(club.jack, old, typed(absent_from(old.alt)))
    await club.wait(timedelta(days=20))
    kept = await club.press(club.mary, kept, "Sort")
    await club.wait(timedelta(days=12))
    assert (await club.press(club.mary, old, "Text")).is_refusal("no longer kept")
    assert (await club.press(club.mary, kept, "Text")).code
    assert "Races won: 1" in (await club.run(club.jack, "stats")).lines
