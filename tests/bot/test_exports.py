"""Each game's part of an export can be read without knowing the code."""

import json

from tests.bot.club import cards_in, typed


async def exported(club, member):
    shown = await club.press(member, await club.run(member, "privacy"), "Export")
    return json.loads(await shown.file("croupier-data.json"))["games"]


async def test_guesses_and_answers_are_spelled_out(club):
    tried = []
    for command in ("deal", "daily"):
        shown = await club.run(club.mary, command)
        tried.append(typed(cards_in(shown.alt)[:4]))
        await club.guess(club.mary, shown, tried[-1])
    await club.press(club.mary, await club.run(club.mary, "trick"), "Start", "Column 2")
    deal, daily, trick = await exported(club, club.mary)
    assert deal["cards_guessed"] == tried[:1]
    assert daily["guesses"] == [{"cards": tried[1], "right": 0}]
    assert trick["answers"] == ["Column 2"]


async def test_a_member_who_was_only_challenged_finds_their_name(club):
    await club.press(club.mary, await club.run(club.mary, "duel", opponent=club.jack), "Decline")
    [duel] = await exported(club, club.jack)
    assert (duel["name"], duel["role"], duel["status"]) == ("Jack", "challenged", "withdrawn")
