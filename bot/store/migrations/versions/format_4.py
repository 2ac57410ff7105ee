"""One lobby in every game, no fields that only format 1 needed, and marks in place of meetings."""

import hmac
import json
from collections import Counter
from collections.abc import Callable
from datetime import date, timedelta
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "4"
down_revision = "3"

State = dict[str, Any]

ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
BATCH = 1000  # games
GAMES = sa.table("games", *map(sa.column, ("id", "kind", "state", "owner_id")))


def upgrade() -> None:
    db = op.get_bind()
    op.execute("UPDATE games SET kind = 'tournament' WHERE kind = 'table'")
    secret = db.execute(sa.text("SELECT value FROM installation WHERE key = 'secret'")).scalar_one()

    def mark(label: str) -> int:
        digest = hmac.digest(secret.encode(), f"mark/{label}".encode(), "sha256")
        return 1 + int.from_bytes(digest[:7])

    marks = {}
    rewrite = GAMES.update().where(GAMES.c.id == sa.bindparam("game"))
    changed, last_id = GAMES.select().where(GAMES.c.kind.in_(CHANGES)).order_by(GAMES.c.id), -1
    while games := db.execute(changed.where(GAMES.c.id > last_id).limit(BATCH)).all():
        states = []
        for last_id, kind, stored, owner_id in games:
            state = CHANGES[kind](json.loads(stored), kind, owner_id)
            states.append({"game": last_id, "state": json.dumps(state, ensure_ascii=False)})
            if kind.startswith("daily"):
                day = state.get("day") or state["seen_at"][:10]
                marks[mark(f"{kind}/{day}/{owner_id}")] = (1, date.fromisoformat(day))
        db.execute(rewrite, states)
    for row in db.execute(sa.Table("meetings", sa.MetaData(), autoload_with=db).select()):
        one, other = sorted(-mark(f"member/{who}") for who in (row.member_id, row.rival_id))
        label = f"rivals/{row.week}/{row.guild_id}/{row.season}/{row.game}/{one}/{other}"
        marks[mark(label)] = (row.games, row.week + timedelta(days=6))
    op.drop_table("meetings")
    table = op.create_table(
        "marks",
        sa.Column("mark", ID, primary_key=True, autoincrement=False),
        sa.Column("times", sa.Integer, nullable=False),
        sa.Column("last_day", sa.Date, nullable=False),
    )
    rows = [{"mark": one, "times": n, "last_day": day} for one, (n, day) in marks.items()]
    op.bulk_insert(table, rows)


def deal(old: State, kind: str, owner_id: int) -> State:
    """Format 1 counted wrong guesses without their cards. They become guesses of no cards."""
    guessers, misses = old.pop("guessers"), old.get("misses", [])
    for member, _ in misses:
        guessers.remove(next(one for one in guessers if one["id"] == member["id"]))
    return old | {"misses": [[member, []] for member in guessers] + misses}


def daily(old: State, kind: str, owner_id: int) -> State:
    scores, guesses = old.pop("scores"), old.pop("guesses", [])
    guesses = [[]] * (len(scores) - len(guesses)) + guesses
    return old | {"tries": list(zip(guesses, scores, strict=True))}


def duel(old: State, kind: str, owner_id: int) -> State:
    host, invited = old.pop("challenger"), old.pop("opponent")
    players, ended = [host, invited] if old["played"] else [host], None
    if by := old.pop("declined_by"):
        ended = "withdrawn" if by["id"] == host["id"] else "declined"
    if old.pop("has_lapsed", False):
        ended = "lapsed"
    if min(host["id"], invited["id"]) < 0:  # That ended even a series, and revealed its secret.
        ended = ended or "deserted"
    lobby = lobby_of(old, host, players, 2, old.pop("opened_at"), old["played"] > 0)
    return old | {"lobby": lobby | {"invited": invited, "ended": ended}}


def tournament(old: State, kind: str, owner_id: int) -> State:
    host, players, seats = old.pop("host"), old.pop("entrants"), old.pop("seats", 256)
    lobby = lobby_of(old, host, players, seats, old.pop("host_seen_at"), old["played"] > 0)
    return old | {"lobby": lobby}


def table(old: State, kind: str, owner_id: int) -> State:
    seats, position, rules = old.pop("seats"), old["position"], old["rules"]
    players = [seat["member"] for seat in seats if seat["member"]]
    removed = {one["id"] for one in old.get("hosting", {}).get("removed", ())}
    present = [n for n, one in enumerate(players) if one["id"] > 0 and one["id"] not in removed]
    away = [n for n, seat in enumerate(seats) if seat["is_away"]]
    posted_by, invited = old.pop("posted_by", None), old.pop("invited")
    host = posted_by or (players[present[0]] if present else {"id": owner_id, "name": ""})
    most = {"eights": 7 - (rules.get("computers") or 0), "blackjack": 5, "bluff": 2}.get(kind, 4)
    lobby = lobby_of(old, host, players, most, old["since"], position is not None)
    lobby |= {"invited": invited, "is_solo": old.pop("is_solo")}
    is_finished = bool(position) and has_last_hand_ended(position)
    # A table that every member had left was closed, and its game has been rated already.
    is_attended = set(present) - set(away) or (posted_by and not position)
    if not (is_attended or is_finished or lobby["ended"]):
        lobby["ended"] = "deserted"
    if old.pop("is_declined"):
        lobby["ended"] = "declined"
    if old.pop("has_lapsed", False):
        lobby["ended"] = "lapsed"
    old.pop("conceded", None)
    own, computers = moves_by_seat(old)
    counted = [n for n, one in enumerate(players) if one["id"] not in removed]
    if is_finished:
        # These seats were recorded in last place, as those who resign are now.
        gone = set(range(len(players))) - set(present) | set(away)
        old["resigned"] = [n for n in range(len(players)) if n in gone or computers[n] > own[n]]
    took_part = [n for n in counted if position and (is_finished or own[n] or lobby["is_solo"])]
    size = len(seats) if position else 0
    return old | {"lobby": lobby, "size": size, "away": away, "took_part": took_part}


def lobby_of(
    old: State, host: State, players: list[State], seats: int, seen_at: str, has_started: bool
) -> State:
    hosting = old.pop("hosting", {})
    seated = {one["id"] for one in players}
    removed = [one for one in hosting.get("removed", ()) if not has_started or one["id"] in seated]
    return {
        "host": host,
        "players": players,
        "seats": seats,
        "host_seen_at": seen_at,
        "starts_at": hosting.get("starts_at"),
        "has_started": has_started,
        "removals": [[one, None] for one in removed],
        "ended": "cancelled" if hosting.get("cancelled_by") else None,
        "cancelled_by": hosting.get("cancelled_by"),
        "has_rematch": any([old.pop("has_rematch", None), old.pop("rematch_id", None)]),
    }


def has_last_hand_ended(position: State) -> bool:
    if "stock" in position:
        return not all(position["hands"])
    results = position["results"]
    if position.get("length") == "100":
        return any(sum(points) >= 100 for points in zip(*results, strict=True))
    return len(results) == {"one": 1, "four": 4, None: 10}[position.get("length")]


def moves_by_seat(old: State) -> tuple[Counter[int], Counter[int]]:
    """How many moves each seat's member made, and how many the computer made for them."""
    own, computers = Counter[int](), Counter[int]()
    for number, entry in enumerate(old["moves"].split()):
        if seat := entry.rpartition(":")[0]:
            (computers if number in old.get("stood_in", ()) else own)[int(seat)] += 1
    return own, computers


CHANGES: dict[str, Callable[[State, str, int], State]] = {
    "deal": deal,
    "daily": daily,
    "duel": duel,
    "tournament": tournament,
    **dict.fromkeys(("hearts", "eights", "blackjack", "bluff", "daily-hearts"), table),
}
