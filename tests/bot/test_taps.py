"""What every game inherits: double taps, stale presses, and Text under old pictures."""

from dataclasses import replace

import sqlalchemy as sa

from bot.features.deal import deals
from bot.store import schema
from tests.bot.club import absent_from, cards_in, typed

QUICK = 0.4


async def stored_games(club):
    return await club.database.run(lambda db: db.scalars(sa.select(schema.games.c.id)).all())


async def test_a_double_tap_answers_one_round_even_across_a_restart(club):
    second = await club.press(club.mary, await club.run(club.mary, "trick"), "Start", "Column 1")
    await club.restart()
    redrawn = await club.press(club.mary, second, "Column 1", after=QUICK)
    assert (redrawn.text, redrawn.alt, redrawn.aside) == (second.text, second.alt, "")
    # A tap that did not count holds up no other.
    assert "Round 3 of 3" in (await club.press(club.mary, redrawn, "Column 1", after=QUICK)).text


async def test_a_double_tap_plays_one_game_of_a_series_but_a_rival_need_not_wait(club):
    challenge = await club.run(club.mary, "duel", opponent=club.jack, best_of=7)
    second = await club.press(club.jack, challenge, "Take left", "Next game")
    assert "Game 3" not in (await club.press(club.jack, second, "Next game", after=QUICK)).text
    assert "Game 3" in (await club.press(club.mary, second, "Next game", after=0)).text


async def test_a_second_tap_that_lands_on_another_button_only_redraws(club):
    ended = await club.press(club.mary, await club.run(club.mary, "deal"), "Show missing")
    for label in ("Deal again", "Text"):
        redrawn = await club.press(club.mary, ended, label, after=QUICK / 2)
        assert (redrawn.message.id, redrawn.text) == (ended.message.id, ended.text)
    assert len(await stored_games(club)) == 1


async def test_a_double_tap_starts_one_new_game(club):
    ended = await club.press(club.mary, await club.run(club.mary, "deal"), "Show missing")
    await club.press(club.jack, ended, "Deal again")
    assert (await club.press(club.jack, ended, "Deal again", after=QUICK)).is_refusal("double tap")
    assert len(await stored_games(club)) == 2

    offer = await club.press(club.jack, await club.run(club.mary, "trick"), "Start")
    await club.press(club.jack, offer, "Start my own")
    second = await club.press(club.jack, offer, "Start my own", after=QUICK)
    assert second.is_refusal("double tap")


async def test_choosing_a_setting_again_says_why_nothing_changed(club):
    chosen = await club.press(club.mary, await club.run(club.mary, "settings"), "Four colours")
    assert "already" not in chosen.text
    assert "already" in (await club.press(club.mary, chosen, "Four colours")).text


async def test_every_opening_of_a_form_has_its_own_id_and_each_works(club):
    dealt = await club.run(club.mary, "deal")
    forms = [await club.press(club.jack, dealt, "Guess", after=QUICK) for _ in range(2)]
    assert forms[0].form["custom_id"] != forms[1].form["custom_id"]
    wrong = typed(cards_in(dealt.alt)[:4])
    assert "0 of 4" in (await club.fill(club.jack, forms[0], wrong)).text


async def test_text_under_an_old_picture_gives_its_own_cards_or_none(club):
    opening = await club.run(club.mary, "trick")
    deck = await club.press(club.jack, opening, "Show deck")
    await club.press(club.mary, opening, "Start")
    assert len((await club.press(club.jack, deck, "Text")).code[0]) == 52

    await club.press(club.mary, await club.run(club.mary, "trick"), "Start over")
    spelled = await club.press(club.jack, deck, "Text")
    assert spelled.is_refusal("moved on")
    assert not spelled.code


async def test_text_does_not_follow_a_trick_that_goes_on_in_private(club):
    public = await club.press(club.mary, await club.run(club.mary, "trick"), "Start")
    offer = await club.run(club.mary, "trick", private=True)
    await club.press(club.mary, offer, "Resume", "Column 1")
    spelled = await club.press(club.jack, public, "Text")
    assert spelled.private
    assert not spelled.code
    assert not cards_in(spelled.text)


async def test_opening_a_game_whose_id_is_taken_gives_the_stored_one(club, monkeypatch):
    """As when a second process on the same token has had the same command."""
    open_game = deals.open

    def open_after_a_twin(turn, deal):
        open_game(turn, replace(deal, secret="the twin's"))
        return open_game(turn, deal)

    monkeypatch.setattr(deals, "open", open_after_a_twin)
    dealt = await club.run(club.mary, "deal")
    assert (
        "wins the race" in (await club.guess(club.jack, dealt, typed(absent_from(dealt.alt)))).text
    )
