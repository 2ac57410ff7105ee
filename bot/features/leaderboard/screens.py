"""A board, and the menu from which a manager takes a member off it."""

from bot.features.leaderboard.page import PRESENT, Page, Spot
from bot.features.leaderboard.wording import dates_of, name_of, score_on
from bot.features.shared import who_is_who
from bot.ui import screen as ui
from bot.ui.markup import Line, Plain, markup
from core.games.standings import Season
from core.members import Member
from core.messages import Message, say
from core.ordinals import in_a_ranking, ordinal


def board(page: Page, *, is_managed: bool, news: Message | None = None) -> ui.Screen:
    spot, shown, is_past = page.spot, page.roster.shown, bool(page.season.closed_at)
    title, if_empty = page.boards[spot.board]
    lines: list[Line] = [
        markup("**{}** {} · {}", in_a_ranking(rank), shown(member), score_on(spot.board, score))
        for rank, member, score in page.places
    ]
    heading = say("Leaderboard: {board}", board=title)
    if spot.page:
        heading = say("Leaderboard: {board}, page {page}", board=title, page=spot.page + 1)
    return ui.Screen(
        ui.Text(news) if news else None,
        ui.Heading(heading),
        season_line(page.season),
        ui.Text(*lines or [say("Nobody was on this board.") if is_past else if_empty]),
        _own_place(page),
        who_is_who(page.roster, page.named),
        ui.Buttons(*_paging(spot, "page", page.has_more)),
        ui.Divider(),
        ui.Buttons(*(_tab(spot, other, name) for other, (name, _) in page.boards.items())),
        _seasons(page) if page.nearby else None,
        _for_managers(page) if is_managed else None,
        accent=ui.Accent.GREY if is_past else ui.Accent.GOLD,
    )


def members_to_remove(page: Page, picked: Member | None = None) -> ui.Screen:
    """A pick shows a Remove button. A menu that opened the form could not be picked again."""
    spot = page.pinned
    options = [
        ui.Option(
            page.roster.shown(member),
            spot._replace(member_id=member.id).arg,
            say("{place} · {score}", place=ordinal(rank), score=score_on(spot.board, score)),
        )
        for rank, member, score in page.places
    ]
    return ui.Screen(
        ui.Heading(say("Take a member off the boards")),
        season_line(page.season),
        ui.Text(say("{board}, page {page}", board=page.boards[spot.board][0], page=spot.page + 1)),
        who_is_who(page.roster, (place.member for place in page.places)),
        ui.Menu(say("Choose a member"), "pick", options),
        *(_offer_to_remove(page, picked) if picked else ()),
        ui.Buttons(*_paging(spot, "candidates", page.has_more)),
        accent=ui.Accent.RED,
    )


def fate_of(member: Member, season: int) -> Message:
    return say(
        "{member} loses their places and ratings in season {number}, for good. Other seasons and "
        "the rest of their /stats stay as they are.",
        member=member,
        number=season,
    )


def _offer_to_remove(page: Page, member: Member) -> list[ui.Block]:
    spot = page.pinned._replace(member_id=member.id)
    return [
        ui.Text(fate_of(page.roster.shown(member), spot.season)),
        ui.Buttons(ui.Button(say("Remove"), "chosen", spot.arg, "danger")),
    ]


def season_line(season: Season) -> ui.Small | None:
    dates = dates_of(season)
    return ui.Small(markup("{} · {}", name_of(season), dates)) if dates else None


def _own_place(page: Page) -> ui.Small | None:
    if not page.places or (page.season.closed_at and not page.own):
        return None
    member = page.roster.shown(page.caller)
    if not page.own:
        return ui.Small(say("{member} is not on it yet.", member=member))
    place, score = ordinal(page.own.rank), score_on(page.spot.board, page.own.score)
    return ui.Small(say("{member} is {place} ({score}).", member=member, place=place, score=score))


def _tab(spot: Spot, board: str, title: Message) -> ui.Button:
    arg = spot._replace(board=board, page=0).arg
    return ui.Button(title, "board", arg, "primary" if board == spot.board else "secondary")


def _paging(spot: Spot, action: str, has_more: bool) -> list[ui.Button]:
    before, after = (spot._replace(page=spot.page + step).arg for step in (-1, 1))
    buttons = [
        ui.Button(say("Previous"), action, before, disabled=not spot.page),
        ui.Button(say("Next"), action, after, disabled=not has_more),
    ]
    return buttons if spot.page or has_more else []


def _seasons(page: Page) -> ui.Menu:
    def option(label: Plain, number: int, dates: Message | None = None) -> ui.Option:
        return ui.Option(label, page.spot._replace(page=0, season=number).arg, dates)

    later, earlier = page.nearby[0].number + 1, page.nearby[-1].number - 1
    options = [
        option(say("The present season"), PRESENT, dates_of(page.present)),
        *([option(say("Later seasons"), later)] if later < page.present.number else []),
        *(option(name_of(one), one.number, dates_of(one)) for one in page.nearby),
        *([option(say("Earlier seasons"), earlier)] if earlier else []),
    ]
    return ui.Menu(say("See another season"), "season", options)


def _for_managers(page: Page) -> ui.Buttons:
    return ui.Buttons(
        ui.Button(say("Export"), "export", f"{page.season.number}/0"),
        ui.Button(say("Remove"), "remove", page.pinned.arg) if page.places else None,
        None if page.season.closed_at else ui.Button(say("Reset"), "reset", style="danger"),
    )
