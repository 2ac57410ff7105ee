import pytest
import sqlalchemy as sa

from bot.store.schema import metadata
from tests.bot.club import Shown

pytestmark = pytest.mark.both_databases

UNDERGRADUATE, GRADUATE = "Undergraduate Student", "Graduate Student"


async def test_the_menus_ask_only_the_question_that_matters(club):
    status = await club.run(club.mary, "eligible")
    assert status.private
    assert (status.lines, list(status.buttons)) == (
        ["Please enter your status:"],
        [UNDERGRADUATE, GRADUATE],
    )
    choice = await club.press(club.mary, status, UNDERGRADUATE)
    assert (choice.lines, list(choice.buttons)) == (
        ["Please enter your choice:"],
        ["Project A", "Project B"],
    )

    verdict = await club.fill(club.mary, await club.press(club.mary, choice, "Project A"), "11")
    assert verdict.lines[:3] == [
        "You do not qualify for Project A.",
        "Undergraduate students qualify with at least 12 hours of programming courses.",
        "You need 1 more hour.",
    ]
    form = await club.press(club.mary, verdict, "Project B")
    await club.restart()
    verdict = await club.fill(club.mary, form, "3,6")
    assert verdict.lines[0] == "You qualify for Project B."

    verdict = await club.press(club.mary, verdict, "Start again", GRADUATE, "Project A")
    assert verdict.lines[0] == "You qualify for Project A."
    verdict = await club.press(club.mary, verdict, "Project B", "No")
    assert verdict.lines[0] == "You do not qualify for Project B."

    def rows(db):
        return {
            name: db.scalar(sa.select(sa.func.count()).select_from(t))
            for name, t in metadata.tables.items()
        }

    filled = {name for name, count in (await club.database.run(rows)).items() if count}
    assert filled <= {"installation", "departures"}  # which the bot fills by itself


async def test_a_double_tap_does_not_answer_the_next_question(club):
    question = await club.press(
        club.mary, await club.run(club.mary, "eligible"), GRADUATE, "Project B"
    )
    assert (await club.press(club.mary, question, "Yes", after=0.4)).is_refusal("double tap")
    assert "do not qualify" in (await club.press(club.mary, question, "No", after=0.4)).text


async def test_options_answer_in_advance(club):
    for options, verdict in [
        (
            {"status": UNDERGRADUATE, "project": "Project A", "hours": 12},
            "You qualify for Project A.",
        ),
        (
            {"status": UNDERGRADUATE, "project": "b", "gpa": 3.5},
            "You do not qualify for Project B.",
        ),
        (
            {"status": GRADUATE, "project": "project b", "coursework": True},
            "You qualify for Project B.",
        ),
        (
            {"status": GRADUATE, "project": "B", "coursework": False},
            "You do not qualify for Project B.",
        ),
    ]:
        shown = await club.run(club.mary, "eligible", **options)
        assert (shown.private, shown.lines[0]) == (True, verdict)

    rest = await club.run(club.mary, "eligible", gpa=3.51, project="Project B")
    assert (await club.press(club.mary, rest, UNDERGRADUATE)).lines[
        0
    ] == "You qualify for Project B."


async def test_a_bad_number_is_refused_and_can_be_given_again(club):
    form = await club.run(club.mary, "eligible", status=UNDERGRADUATE, project="B")
    for entry in ("abc", "nan", "-1", "5.01"):
        refused = await club.fill(club.mary, form, entry)
        assert refused.is_refusal(f'from 0 to 5, such as 3.6, not "{entry}"')
        form = await club.press(club.mary, refused, "Try again")
    verdict = await club.fill(club.mary, form, "4")
    assert (verdict.private, verdict.lines[0]) == (True, "You qualify for Project B.")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"gpa": -1}, "from 0 to 5"),
        ({"hours": 1000}, "from 0 to 999"),
        ({"project": "Z"}, "No project here"),
        ({"project": "Project"}, "Several projects"),
    ],
)
async def test_bad_options_are_refused(club, options, cause):
    assert (await club.run(club.mary, "eligible", **options)).is_refusal(cause)


async def add(club, listing, *entry):
    return await club.fill(club.mary, await club.press(club.mary, listing, "Add a project"), *entry)


async def suggestions(club, member, channel, typed=""):
    return [one["name"] for one in await member.autocomplete(channel, "eligible", "project", typed)]


async def test_an_instructor_replaces_the_classic_two(club):
    listing = await club.run(club.mary, "projects")
    assert listing.private
    listing = await add(club, listing, "Robotics", "20 hours and GPA above 3,2", "never")
    outdated = await club.run(club.jack, "eligible", status=GRADUATE)
    listing = await club.confirm(
        club.mary, await club.choose(club.mary, listing, "Project A"), "Remove"
    )
    form = await club.press(club.mary, await club.choose(club.mary, listing, "Project B"), "Edit")
    listing = await club.fill(club.mary, form, "Thesis", "never", "course work or GPA above 4")
    assert list(listing.options) == ["Thesis", "Robotics"]
    assert "no longer offered" in (await club.press(club.jack, outdated, "Project A")).text

    assert await suggestions(club, club.jack, club.channel, "rob") == ["Robotics"]
    there, jack_there = club.elsewhere(club.jack)
    assert await suggestions(club, jack_there, there) == ["Project A", "Project B"]

    form = await club.run(club.jack, "eligible", status=UNDERGRADUATE, project="Robotics")
    form = await club.press(club.jack, await club.fill(club.jack, form, "20"), "Continue")
    verdict = await club.fill(club.jack, form, "3.2")
    assert verdict.lines[0] == "You do not qualify for Robotics."
    assert "exactly 3.2" in verdict.text

    await club.confirm(club.mary, listing, "Back to the classic two")
    assert await suggestions(club, club.jack, club.channel) == ["Project A", "Project B"]


async def test_a_faulty_entry_is_refused_and_the_old_rules_stay(club):
    listing = await club.run(club.mary, "projects")
    for entry, cause in [
        (("Art", "GPA above 7", "always"), "from 0 to 5"),
        (("Art", "always", "be nice"), 'graduate students has a fault. "be nice"'),
        (("project a", "always", "always"), "already has that name"),
    ]:
        refused = await add(club, listing, *entry)
        assert refused.is_refusal(cause)
        assert refused.lines[-3:] == list(entry)
        await club.restart()
        again = await club.press(club.mary, refused, "Try again")
        assert filled_in(again) == list(entry)
    assert (await club.run(club.mary, "projects")).text == listing.text
    saved = await club.fill(club.mary, again, "Art", "GPA at least 3.0", "always")
    assert "Undergraduates: a GPA of at least 3" in saved.lines


def filled_in(form):
    return [label["component"]["value"] for label in form.form["components"]]


async def opened(club, member, project):
    return await club.choose(member, await club.run(member, "projects"), project)


async def test_no_form_undoes_a_change_that_its_user_has_not_seen(club):
    mary, ann = club.mary, club.member("Ann", roles=[club.manager])
    listing = await add(club, await club.run(mary, "projects"), "Art", "always", "always")
    going_back = await club.press(mary, listing, "Back to the classic two")
    removing = await club.press(mary, await opened(club, mary, "Art"), "Remove")
    late, early = [
        await club.press(one, await opened(club, one, "Art"), "Edit") for one in (mary, ann)
    ]
    await club.fill(ann, early, "Art", "20 hours", "always")

    assert (await club.fill(mary, going_back, "delete")).is_refusal("made a change")
    assert (await club.fill(mary, removing, "remove")).is_refusal("made a change")
    refused = await club.fill(mary, late, "Art", "always", "never")
    assert refused.is_refusal("at least 20 hours")
    assert "at least 20 hours" in (await opened(club, mary, "Art")).text

    again = await club.press(mary, refused, "Try again")
    assert "Graduates: never" in (await club.fill(mary, again, *filled_in(again))).lines


async def test_an_edit_of_a_project_that_has_gone_can_be_added_anew(club):
    form = await club.press(club.mary, await opened(club, club.mary, "Project A"), "Edit")
    await club.confirm(club.mary, await opened(club, club.mary, "Project A"), "Remove")
    refused = await club.fill(club.mary, form, "Art", "always", "never")
    assert refused.is_refusal("removed or renamed")
    again = await club.press(club.mary, refused, "Try again")
    saved = await club.fill(club.mary, again, *filled_in(again))
    assert list(saved.options) == ["Project B", "Art"]


async def test_no_tap_removes_a_project_and_neither_does_a_wrong_word(club):
    listing = await add(club, await club.run(club.mary, "projects"), "Art", "always", "always")
    for form in (
        await club.press(club.mary, await opened(club, club.mary, "Art"), "Remove"),
        await club.press(club.mary, listing, "Back to the classic two"),
    ):
        assert (await club.fill(club.mary, form, "no")).is_refusal("Nothing was changed")
    assert "Art" in (await club.run(club.mary, "projects")).options


async def test_twenty_five_long_projects_fit_and_no_more(club):
    listing = await club.run(club.mary, "projects")
    late = await club.press(club.mary, listing, "Add a project")
    rule = "999 hours and GPA above 4.123456789012345678901 and course work"
    for number in range(23):
        await club.env.advance_time(1)
        listing = await add(club, listing, f"{number:02} " + "*𝔸" * 28, rule, rule)
    assert (await club.fill(club.mary, late, "More", "always", "always")).is_refusal("25 projects")
    choice = await club.run(
        club.jack,
        "eligible",
        status=GRADUATE,
        hours=998.1234567890123,
        gpa=0.00012345678901234567,
        coursework=True,
    )
    assert len(choice.options) == 25
    verdict = await club.choose(club.jack, choice, list(choice.options)[-1])
    assert (verdict.lines[0][:26], len(verdict.options)) == ("You do not qualify for 22 ", 24)


async def test_the_permission_is_checked_on_every_press(club):
    listing = await club.run(club.mary, "projects")
    form = await club.press(club.mary, listing, "Add a project")
    detail = await club.choose(club.mary, await club.run(club.mary, "projects"), "Project A")
    club.env.backend.get_guild(club.guild.id).members[club.mary.id].role_ids.clear()
    assert (await club.fill(club.mary, form, "Art", "always", "always")).is_refusal("Manage Server")
    for label in ("Edit", "Remove", "Back"):
        assert (await club.press(club.mary, detail, label)).is_refusal("Manage Server")
    assert await suggestions(club, club.jack, club.channel) == ["Project A", "Project B"]


async def test_outside_a_server_the_classic_two_apply(club):
    shown = Shown(await club.mary.user.slash("eligible", status=GRADUATE, project="A"))
    assert shown.lines[0] == "You qualify for Project A."
