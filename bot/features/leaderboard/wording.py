"""What boards, scores and seasons are called."""

from collections.abc import Mapping

from bot.features.tables.game import table_games
from core.games.ratings import SHOWN_AFTER
from core.games.standings import Board, Season
from core.messages import Message, say, say_as, say_counted

# By a board's name: its title, and how to get on it while it is empty.
Boards = dict[str, tuple[Message, Message]]

_NOBODY_RATED = say_counted(
    "Nobody is on this board yet. It takes {count} game with other members.",
    "Nobody is on this board yet. It takes {count} games with other members.",
    SHOWN_AFTER,
)
_COUNTING_BOARDS: Boards = {
    Board.WINS: (say("Duel wins"), say("Nobody is on this board yet. Use /duel to be the first.")),
    Board.TITLES: (
        say("Titles"),
        say("Nobody is on this board yet. Use /duel with no opponent to be the first."),
    ),
    Board.RACES: (say("Races won"), say("Nobody is on this board yet. Use /deal to be the first.")),
    Board.DAILY: (
        say("Daily streaks"),
        say("Nobody is on this board yet. Use /daily to be the first."),
    ),
}


def boards_of(features: Mapping[str, object]) -> Boards:
    rated = (game for game in table_games(features) if game.about.is_rated)
    return _COUNTING_BOARDS | {game.name: (game.about.title, _NOBODY_RATED) for game in rated}


def name_of(season: Season) -> Message:
    return say("Season {number}", number=season.number)


def dates_of(season: Season) -> Message | None:
    match season.dates:
        case None, None:
            return None
        case None, last:
            return say("Until {date}", date=last)
        case first, None:
            return say("Since {date}", date=first)
        case first, last:
            return say_as("dates", "{first} to {last}", first=first, last=last)


def score_on(board: str, score: int) -> Message | int:
    match board:
        case Board.WINS:
            return say_counted("{count} win", "{count} wins", score)
        case Board.TITLES:
            return say_counted("{count} title", "{count} titles", score)
        case Board.RACES:
            return say_counted("{count} race", "{count} races", score)
        case Board.DAILY:
            return say_counted("{count} day", "{count} days", score)
    return score
