"""One module or folder for each command. A feature that is listed here is served."""

from bot.features.check import marking
from bot.features.daily import dailies
from bot.features.daily_hearts import daily_hands
from bot.features.deal import deals
from bot.features.duel.challenge import duels
from bot.features.duel.tournament import tournaments
from bot.features.eligible import eligibility
from bot.features.help import guide
from bot.features.leaderboard import boards
from bot.features.missing import reports
from bot.features.privacy import privacy
from bot.features.projects import editor
from bot.features.settings import settings
from bot.features.stats import stats
from bot.features.tables.blackjack import blackjack
from bot.features.tables.bluff import bluff
from bot.features.tables.eights import eights
from bot.features.tables.hearts import hearts
from bot.features.trick import tricks

FEATURES = (
    hearts,
    eights,
    blackjack,
    bluff,
    deals,
    reports,
    duels,
    tournaments,
    tricks,
    eligibility,
    marking,
    dailies,
    daily_hands,
    stats,
    boards,
    settings,
    editor,
    privacy,
    guide,
)
