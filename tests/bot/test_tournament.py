import re
from datetime import timedelta

import pytest

from tests import verifier
from tests.bot.club import cards_in
from tests.bot.test_duel import commitment_in, forget, labels_in, secret_in
from tests.bot.test_game_night import cancel, remove
from tests.verifier import champion, duel_cards


async def seat(club, count, name="Player {}"):
    table = await club.run(club.mary, "duel")
    members = [club.member(name.format(number)) for number in range(2, count + 1)]
    for member in members:
        table = await club.press(member, table, "Join")
    return table, [club.mary, *members]


async def verified_champion(club, shown):
    """What proof.txt finds, when it is run."""
    proof = await (await club.press(club.ace, shown, "Verify")).file("proof.txt")
    assert verifier.run(proof) == verifier.promised(proof)
    found = re.fullmatch("Champion: (.*)\n", verifier.promised(proof))
    return found and found[1]


async def test_joining_and_leaving(club):
    table = await club.run(club.mary, "duel")
    assert "1 of 256 seats taken" in table.lines
    assert (await club.press(club.mary, table, "Start")).is_refusal("at least two")
    assert (await club.press(club.mary, table, "Join")).is_refusal("already have a seat")
    assert (await club.press(club.jack, table, "Leave")).is_refusal("no seat")
    await club.press(club.jack, table, "Join")
    await club.press(club.ace, table, "Join")
    assert "Jack, Ace" in (await club.press(club.mary, table, "Leave")).lines

    game = await club.press(club.mary, table, "Start")
    assert [line.split(" drew ")[0] for line in game.lines if " drew " in line] == ["Jack", "Ace"]
    assert "tournament" not in game.text
    assert commitment_in(await club.press(club.mary, game, "Verify")) == commitment_in(table)
    assert "Ace challenges Jack" in (await club.press(club.ace, game, "Rematch")).lines


@pytest.mark.parametrize(("count", "rounds"), [(3, 2), (5, 3), (12, 4), (27, 5)])
async def test_a_tournament_runs_to_a_champion_whom_the_verifier_confirms(club, count, rounds):
    table, members = await seat(club, count)
    shown = await club.press(club.mary, table, "Start")
    for _ in range(rounds - 1):
        assert "Verify" not in shown.buttons
        await club.restart()
        shown = await club.press(club.mary, shown, "Next round")

    proof = await club.press(club.ace, shown, "Verify")
    joined = re.findall(
        r"^# Joined \d+: (.*)$", (await proof.file("proof.txt")).decode(), re.MULTILINE
    )
    start_id = re.search(r"interaction id, (\d+)", proof.text)[1]
    winner = champion(secret_in(proof), start_id, joined)
    assert joined == [member.name for member in members]
    assert f"{winner} wins the tournament!" in shown.lines
    assert await verified_champion(club, shown) == winner
    final = duel_cards(secret_in(proof), labels_in(proof)[-1])
    assert cards_in(" ".join(final)) == cards_in(shown.alt)[:2]

    bracket = (await (await club.press(club.ace, shown, "Bracket")).file("bracket.txt")).decode()
    assert bracket.count("wins the game!") == count - 1
    titles = await club.press(club.ace, await club.run(club.ace, "leaderboard"), "Titles")
    assert f"**1st** {winner} · 1 title" in titles.text
    stats = await club.run(next(one for one in members if one.name == winner), "stats")
    assert f"Wins: {bracket.count(f'{chr(10)}{winner} wins the game!')}" in stats.lines


async def test_a_large_round_is_summed_up_with_my_games_and_a_file(club):
    table, members = await seat(club, 32)
    shown = await club.press(club.mary, table, "Start")
    assert "16 players go on." in shown.text
    assert (await shown.file("bracket.txt")).count(b"wins the game!") == 16
    mine = await club.press(members[7], shown, "My games")
    assert mine.private
    assert mine.lines[3].startswith("Player 8 drew ")
    assert (await club.press(members[7], mine, "Text")).lines == mine.lines[2:]
    assert (await club.press(club.ace, shown, "My games")).is_refusal("no games")


async def test_an_entrant_takes_over_from_a_host_who_is_idle_for_a_minute(club):
    table, (_, entrant, *_) = await seat(club, 5)
    await club.wait(timedelta(seconds=59))
    assert (await club.press(entrant, table, "Start")).is_refusal("Any player can from <t:")
    await club.wait(timedelta(seconds=1))
    assert (await club.press(club.ace, table, "Start")).is_refusal("no seat")
    shown = await club.press(entrant, table, "Start")
    shown = await club.press(club.mary, shown, "Next round")
    assert (await club.press(entrant, shown, "Next round")).is_refusal("only the host")
    await club.wait(timedelta(minutes=1))
    assert "wins the tournament!" in (await club.press(entrant, shown, "Next round")).text


async def test_nobody_waits_for_a_host_who_has_deleted_their_data(club):
    table, (host, entrant, *_) = await seat(club, 4)
    await forget(club, host)
    shown = await club.press(entrant, table, "Start")
    assert "Any entrant can play the next round." in shown.text
    assert "wins the tournament!" in (await club.press(entrant, shown, "Next round")).text


@pytest.mark.parametrize("staying", [0, 1, 2])
async def test_a_former_member_plays_no_more_and_wins_no_title(club, staying):
    table, members = await seat(club, 9)
    await club.press(club.mary, table, "Leave")
    shown = await club.press(club.mary, table, "Start")
    winners = re.findall(r"\*\*(.*)\*\* beat", shown.text)
    for member in members:
        if member.name in winners[staying:]:
            await forget(club, member)
    shown = await club.press(club.mary, shown, "Next round", "Next round")

    winner = await verified_champion(club, shown)
    assert winner in (winners[:staying] or [None])
    assert (f"{winner} wins the tournament!" if staying else "nobody wins") in shown.text
    bracket = (await (await club.press(club.ace, shown, "Bracket")).file("bracket.txt")).decode()
    assert bracket.count("wins the game!") == 4 + (staying == 2)


async def test_entrants_of_one_name_are_numbered_everywhere(club):
    sams = [club.member(f"sam{number}", nick="Sam") for number in range(3)]
    shown = await club.run(sams[0], "duel")
    for sam in sams[1:]:
        shown = await club.press(sam, shown, "Join")
    assert "Sam (1), Sam (2), Sam (3)" in shown.lines
    shown = await club.press(sams[0], shown, "Start", "Next round")
    winner = await verified_champion(club, shown)
    assert f"{winner} wins the tournament!" in shown.lines
    assert f"{winner} is <@{sams[int(winner[5]) - 1].id}>." in shown.text
    assert "Sam (2)'s games" in (await club.press(sams[1], shown, "My games")).lines
    bracket = await club.press(club.ace, shown, "Bracket")
    assert not re.search(r"Sam(?! \()", bracket.text + (await bracket.file("bracket.txt")).decode())


def pairings_in(text):
    return [set(pair) for pair in re.findall(r"^(.+) against (.+)$", text, re.MULTILINE)]


async def test_the_pairings_that_are_shown_are_those_that_are_played(club):
    table, _ = await seat(club, 11)
    shown = await club.press(club.mary, table, "Start")
    for pairs in (4, 2):
        coming = pairings_in(shown.text)
        shown = await club.press(club.mary, shown, "Next round")
        played = [set(pair) for pair in re.findall(r"\*\*(.*)\*\* beat (.*)", shown.text)]
        assert (len(coming), coming) == (pairs, played)
    shown = await club.press(club.mary, shown, "Next round")
    bracket = await club.press(club.ace, shown, "Bracket")
    assert bracket.lines[0] == f"{await verified_champion(club, shown)} wins the tournament!"


async def test_my_games_says_whose_card_is_whose_and_who_lost(club):
    table, members = await seat(club, 4)
    shown = await club.press(club.mary, table, "Start")
    winners = re.findall(r"\*\*(.*)\*\* beat", shown.text)
    for member in members:
        mine = await club.press(member, shown, "My games")
        own = re.findall(rf"^{member.name} drew (.*)", mine.text, re.MULTILINE)[-1]
        verdict = f"You {'won' if member.name in winners else 'lost'}: your {own} "
        assert verdict in mine.alt
        assert verdict in (await club.press(member, mine, "Text")).text
        assert ("You are out" in mine.lines[1]) == (member.name not in winners)


async def test_a_large_round_names_its_winners_and_each_finds_their_next_rival(club):
    table, members = await seat(club, 70)
    shown = await club.press(club.mary, table, "Start")
    assert "Press My games to see whom you meet" in shown.text
    pairs = pairings_in((await shown.file("bracket.txt")).decode())
    member = next(one for one in members if one.name in pairs[-1])
    [rival] = pairs[-1] - {member.name}
    assert f"meet {rival} next" in (await club.press(member, shown, "My games")).text

    shown = await club.press(club.mary, shown, "Next round")
    for screen in (shown, await club.press(club.ace, shown, "Bracket")):
        winners = re.search(r"Winners: (.*)", screen.text)[1].split(", ")
        assert [len(pair & set(winners)) for pair in pairs] == [1] * 32


@pytest.mark.parametrize("removed", [1, 2, 3, 4])
async def test_a_removed_entrant_wins_no_more_and_the_verifier_agrees(club, removed):
    table, members = await seat(club, 9)
    shown = await club.press(club.mary, table, "Leave", "Start")
    winners = re.findall(r"\*\*(.*)\*\* beat", shown.text)
    gone = [one for one in members if one.name in winners[:removed]]
    for member in gone:
        await remove(club, club.mary, shown, member.name)
    assert len(pairings_in(club.now(shown).text)) == 2 - (removed + 1) // 2
    await club.wait(timedelta(minutes=3))
    assert (await club.press(gone[0], shown, "Next round")).is_refusal("You were removed")
    shown = await club.press(club.mary, shown, "Next round", "Next round")

    winner = await verified_champion(club, shown)
    assert winner in (winners[removed:] or [None])
    assert (f"{winner} wins the tournament!" if winner else "nobody wins") in shown.text
    for member in gone:
        assert "you were removed" in (await club.press(member, shown, "My games")).text
        assert "Wins: 1" in (await club.run(member, "stats")).lines


async def test_a_cancelled_tournament_keeps_its_games_and_gives_no_title(club):
    table, _ = await seat(club, 4)
    shown = await club.press(club.mary, table, "Start")
    await cancel(club, club.mary, shown)
    proof = await club.press(club.ace, club.now(shown), "Verify")
    assert b"Champion" not in await proof.file("proof.txt")
    assert cards_in(" ".join(duel_cards(secret_in(proof), labels_in(proof)[-1])))[0] in cards_in(
        shown.alt
    )
    late = await club.press_id(club.mary, shown, shown.buttons["Next round"])
    assert late.aside == "Mary cancelled this table."
    titles = await club.press(club.ace, await club.run(club.ace, "leaderboard"), "Titles")
    assert "1 title" not in titles.text
