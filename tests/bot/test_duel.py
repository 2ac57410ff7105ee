import hashlib
import re
from datetime import timedelta

import pytest

from bot.features import FEATURES
from bot.runtime.game import games_among
from bot.store.privacy import erase_some
from tests import verifier
from tests.bot.club import Shown, cards_in
from tests.verifier import duel_cards

HEX = "[0-9a-f]{64}"


def commitment_in(shown):
    return re.search(f"^-# Commitment: `({HEX})`$", shown.text, re.MULTILINE)[1]


def secret_in(shown):
    return re.search(f"Secret: `({HEX})`", shown.text)[1]


def labels_in(shown):
    return re.findall(r"Label:\*\* `(.*)`", shown.text)


async def forget(club, member):
    def erase(db):
        return erase_some(db, member.id, club.croupier.id, games_among(FEATURES), club.env.now())

    while not await club.database.run(erase):
        pass


def verdict_for(marys, jacks):
    if marys == jacks:
        return ["Violation of Rules!", "Game is void!"]
    if marys.rank == jacks.rank:
        return ["The game is a draw."]
    return [f"{'Mary' if marys.rank > jacks.rank else 'Jack'} wins the game!"]


async def test_duels_end_in_every_way_verify_and_add_up(club):
    """Rematch after rematch, until each of the four endings has been seen."""
    challenge = await club.run(club.mary, "duel", opponent=club.jack)
    endings = []
    while len(set(endings)) < 4:
        await club.wait(timedelta(seconds=1))
        side = ["left", "right"][len(endings) % 2]
        result = await club.press(club.jack, challenge, f"Take {side}")
        proof = await club.press(club.ace, result, "Verify")
        secret = secret_in(proof)
        assert proof.private
        assert hashlib.sha256(secret.encode()).hexdigest() == commitment_in(challenge)
        assert secret not in repr(challenge.parts) + repr(result.parts)

        left, right = cards_in(" ".join(duel_cards(secret, *labels_in(proof))))
        marys, jacks = (right, left) if side == "left" else (left, right)
        lines = [f"Mary drew {marys}", f"Jack drew {jacks}", *verdict_for(marys, jacks)]
        assert "\n".join(lines) in "\n".join(result.lines)
        assert cards_in(result.alt)[:2] == [left, right]
        assert (await club.press(club.ace, result, "Text")).lines == lines
        endings.append(lines[-1])
        challenge = await club.press(club.mary, result, "Rematch")

    names = ("Mary wins the game!", "Jack wins the game!", "The game is a draw.", "Game is void!")
    wins, losses, draws, voids = map(endings.count, names)
    stats = await club.run(club.mary, "stats")
    assert f"Wins: {wins}\nLosses: {losses}\nDraws: {draws}\nVoid: {voids}" in stats.text
    assert f"Against Jack: {wins} won, {losses} lost, {draws} drawn, {voids} void" in stats.lines


async def test_a_challenge_pings_the_opponent_and_outlives_a_restart(club):
    challenge = await club.run(club.mary, "duel", opponent=club.jack)
    assert [user.id for user in challenge.message.mentions] == [club.jack.id]
    assert not cards_in(challenge.text + challenge.alt)
    assert (await club.press(club.mary, challenge, "Take left")).is_refusal("Jack chooses")
    assert (await club.press(club.ace, challenge, "Take left")).is_refusal("between Mary and Jack")
    assert (await club.press(club.ace, challenge, "Decline")).is_refusal("for someone else")
    await club.restart()
    result = await club.press(club.jack, challenge, "Take left")
    assert commitment_in(result) == commitment_in(challenge)
    assert "Left: Jack · Right: Mary" in result.text


async def test_the_opponent_declines_and_the_challenger_withdraws(club):
    for decliner, ending in ((club.mary, "Mary withdrew"), (club.jack, "Jack declined")):
        challenge = await club.run(club.mary, "duel", opponent=club.jack)
        ended = await club.press(decliner, challenge, "Decline")
        assert ending in ended.text
        assert not ended.buttons


async def test_a_challenge_lapses_after_a_day(club):
    first, second = [await club.run(club.mary, "duel", opponent=club.jack) for _ in range(2)]
    assert f"<t:{int((club.env.now() + timedelta(days=1)).timestamp())}:R>" in first.text
    await club.wait(timedelta(hours=24, seconds=-1))
    assert "Verify" in (await club.press(club.jack, first, "Take left")).buttons
    await club.wait(timedelta(seconds=1))
    assert "lapsed" in (await club.press(club.jack, second, "Take left")).text


async def test_who_cannot_be_challenged(club):
    robot = club.guild.add_member(club.env.create_user("Robot", bot=True))
    await club.press(club.ace, await club.run(club.ace, "settings"), "No challenges")
    for options, cause in [
        ({"opponent": club.mary}, "cannot duel yourself"),
        ({"opponent": robot}, "Other bots"),
        ({"opponent": club.ace}, "Ace takes no challenges"),
        ({"best_of": 3}, "needs an opponent"),
    ]:
        assert (await club.run(club.mary, "duel", **options)).is_refusal(cause)


async def test_against_croupier_the_challenger_chooses_and_the_board_stays_empty(club):
    shown = await club.run(club.mary, "duel", opponent=club.croupier, best_of=3)
    assert not shown.message.mentions
    shown = await club.press(club.mary, shown, "Take right")
    assert "Right: Mary" in shown.text
    while "Next game" in shown.buttons:
        shown = await club.press(club.mary, shown, "Next game")
    stats = await club.run(club.mary, "stats")
    assert {"Wins: 2", "Losses: 2"} & set(stats.lines)
    assert "Nobody is on this board" in (await club.run(club.mary, "leaderboard")).text


async def test_a_series_keeps_score_and_its_secret_until_the_end(club):
    shown = await club.run(club.mary, "duel", opponent=club.jack, best_of=7)
    shown = await club.press(club.jack, shown, "Take right")
    seen, wins = [], {"Mary": 0, "Jack": 0}
    while True:
        seen.append(cards_in(shown.alt)[:2])
        for name in wins:
            wins[name] += f"{name} wins the game!" in shown.lines
        assert f"Mary {wins['Mary']} – {wins['Jack']} Jack" in shown.lines
        if 4 in wins.values():
            break
        assert "Verify" not in shown.buttons
        assert (await club.press(club.ace, shown, "Next game")).is_refusal("between Mary and Jack")
        await club.restart()
        shown = await club.press([club.mary, club.jack][len(seen) % 2], shown, "Next game")
    assert f"{max(wins, key=wins.get)} wins the series!" in shown.lines
    proof = await club.press(club.jack, shown, "Verify")
    file = await proof.file("proof.txt")
    assert verifier.run(file) == verifier.promised(file)
    labels = re.findall("^# Label: (.*)", file.decode(), re.MULTILINE)
    derived = [duel_cards(secret_in(proof), label) for label in labels]
    assert derived == [tuple(map(str, pair)) for pair in seen]


async def test_one_rematch_from_either_player(club):
    result = await club.press(
        club.jack, await club.run(club.mary, "duel", opponent=club.jack), "Take left"
    )
    assert (await club.press(club.ace, result, "Rematch")).is_refusal("no seat")
    rematch = await club.press(club.jack, result, "Rematch")
    assert "Jack challenges Mary" in rematch.lines
    assert commitment_in(rematch) != commitment_in(result)
    assert (await club.press(club.mary, result, "Rematch")).is_refusal("opened already")


async def test_a_duel_in_a_direct_message_has_its_picture(club):
    challenge = Shown(await club.mary.user.slash("duel", opponent=club.croupier.user))
    result = Shown(await club.mary.user.click(challenge.message, label="Take left"))
    assert list(result.attachments) == ["cards.png"]
    assert Shown(await club.mary.user.slash("duel")).is_refusal("Nobody can join")


@pytest.mark.parametrize(("leaver", "stayer"), [("mary", "jack"), ("jack", "mary")])
async def test_a_challenge_ends_when_either_player_deletes_their_data(club, leaver, stayer):
    challenge = await club.run(club.mary, "duel", opponent=club.jack)
    await forget(club, getattr(club, leaver))
    ended = await club.press(getattr(club, stayer), challenge, "Take left")
    assert ended.message.id == challenge.message.id
    assert "A player has gone" in ended.text
    assert not ended.buttons


@pytest.mark.parametrize("twin", ["Sam", "Sa\u200bm"])
async def test_two_sams_can_tell_who_won_and_keep_their_own_names(club, twin):
    one, other = club.member("Sam"), club.member("Sam2", nick=twin)
    shown = await club.run(one, "duel", opponent=other, best_of=3)
    assert (await club.press(one, shown, "Take left")).is_refusal(f"{twin} (2) chooses")
    shown = await club.press(other, shown, "Take left")
    while "Next game" in shown.buttons:
        shown = await club.press(one, shown, "Next game")
    assert f"-# Sam (1) is <@{one.id}>.\n-# {twin} (2) is <@{other.id}>." in shown.text
    number = re.search(r"\((\d)\) wins the series!", shown.text)[1]
    assert "Wins: 2" in (await club.run([one, other][int(number) - 1], "stats")).lines
    assert f"{twin} (2) drew" in (await club.press(one, shown, "Verify")).text
    assert "(" not in (await club.run(club.mary, "leaderboard")).text


async def test_a_double_tap_on_next_game_plays_one(club):
    challenge = await club.run(club.mary, "duel", opponent=club.jack, best_of=7)
    second = await club.press(club.jack, challenge, "Take left", "Next game")
    again = await club.press(club.jack, second, "Next game", after=0.4)
    assert again.text == second.text
    assert "Game 3:" in (await club.press(club.jack, again, "Next game")).text


@pytest.mark.parametrize(("leaver", "stayer"), [("mary", "jack"), ("jack", "mary")])
async def test_a_series_is_played_to_its_end_after_a_player_deletes_their_data(
    club, leaver, stayer
):
    stayer = getattr(club, stayer)
    challenge = await club.run(club.mary, "duel", opponent=club.jack, best_of=3)
    shown = await club.press(club.jack, challenge, "Take left")
    await forget(club, getattr(club, leaver))
    while "Next game" in shown.buttons:
        shown = await club.press(stayer, shown, "Next game")
    assert "wins the series!" in shown.text
    assert list(shown.buttons) == ["Verify", "Text"]
    assert (
        f"Wins: {shown.text.count(f'{stayer.name} won')}" in (await club.run(stayer, "stats")).lines
    )


async def test_namesakes_keep_their_numbers_whoever_challenges(club):
    one, other = club.member("Sam"), club.member("Sam")
    for challenger, opponent in ((one, other), (other, one)):
        shown = await club.run(challenger, "duel", opponent=opponent)
        assert f"Sam (1) is <@{one.id}>." in shown.text
        assert f"Sam (2) is <@{other.id}>." in shown.text
