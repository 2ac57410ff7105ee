"""Plays all that a command leads to, breadth first: every button, menu option and form."""

import re
import unicodedata
from collections import Counter, defaultdict, deque
from copy import deepcopy
from dataclasses import dataclass

from bot.runtime import address
from bot.store.schema import metadata
from core.cards import STANDARD_DECK
from tests.bot.club import Shown
from tests.limits import Part, walk

# A screen is played if it has a new sentence for its actions. So are this many that have none,
# since they may lead further, as a trick's rounds do.
_VARIANTS = 3
# Each action of a screen is pressed once. Its other buttons, and other members' presses, are given
# up for that kind of screen after this many in a row have shown nothing new.
_PATIENCE = 3
_LONGEST_GAME = 500
# Each is typed into every box of a form. They are in capitals, unlike the bot's own examples.
ENTRIES = ("ошибка", "2", "4", "9999", "2S 3S 4S 5S", "20 HOURS OR GPA ABOVE 3")


@dataclass
class Stop:
    """A screen as it was when it came, with all that was stored at that moment."""

    shown: Shown
    viewers: list
    components: list
    rows: dict


def missing_from(shown):
    """The cards that a screen names neither in its alt text nor in classic lines."""
    text = unicodedata.normalize("NFKC", f"{shown.alt} {shown.text}")
    gone = [card for card in STANDARD_DECK if not re.search(rf"{card}|{card.classic}\b", text)]
    return " ".join(card.short for card in gone[:4])


class Crawler:
    """`inspect` is handed every answer. It gives the set of sentences that this was made of."""

    def __init__(self, club, members, inspect):
        self._club, self._members, self._inspect = club, members, inspect
        self._variants = defaultdict(set)
        self._sentences = defaultdict(set)
        self._firsts = {}  # for each set of actions, the first screen that had them
        self._fruitless = Counter()
        self._queue = deque()
        self.stops = []
        self.actions = set()

    async def start(self, command, options, at=None):
        """Run a command, as things stand or as they stood `at` a screen."""
        now = await self._rows()
        rows = at.rows if at else now

        async def run():
            await self._restore(rows)
            return await self._club.run(self._members[0], command, **options)

        await self._follow(self._members[0], run)
        await self._restore(now)

    async def play_out(self, command, options, actions):
        """A long game's end is too deep for breadth, so press these actions until none is left."""
        member, now = self._members[0], await self._rows()
        shown = await self._club.run(member, command, **options)
        lobby = Stop(shown, [member], self._components(shown), now)
        for control in _with_action(lobby, {"join"}):
            for other in self._members[1:]:
                shown = await self._tap(lobby, other, *control)
        for presses in range(_LONGEST_GAME):
            self._inspect(shown)
            stop = Stop(shown, [member], self._components(shown), await self._rows())
            if presses == 2:
                await self._start_anew(command, options)
            moves = _with_action(stop, actions)
            if not moves:
                await self._add_stop(shown, [member])
                return await self._restore(now)
            shown = await self._tap(stop, member, *moves[len(moves) // 2])
        raise AssertionError(f"The game does not end: {shown.text}")

    async def walk(self, command, set_up, *actions):
        """Press these in turn, once `set_up` has had the first answer. Each screen is a stop."""
        member, now = self._members[0], await self._rows()
        shown = await self._club.run(member, command)
        shown = await set_up(shown) or shown
        for action in actions:
            await self._add_stop(shown, [member])
            shown = await self._tap(
                self.stops[-1], member, *_with_action(self.stops[-1], {action})[0]
            )
            self._inspect(shown)
        await self._add_stop(shown, [member])
        await self._restore(now)

    async def _start_anew(self, command, options):
        """A command answers otherwise with a game under way, and again with two."""
        now, known = await self._rows(), len(self.stops)
        await self.start(command, options)
        for offer in self.stops[known:]:
            await self._restore(offer.rows)
            for control in _with_action(offer, {"new"}):
                await self._tap(offer, self._members[0], *control)
                await self.start(command, options)
        await self._restore(now)

    async def crawl(self):
        while self._queue:
            stop = self._queue.popleft()
            self._firsts.setdefault(_actions_on(stop.shown), stop)
            due = _one_for_each_action(stop)
            for member in stop.viewers:
                for custom_id, values in _controls(stop):
                    tried = member.id, _action(custom_id), _actions_on(stop.shown)
                    is_due = member is stop.viewers[0] and (custom_id, values) in due
                    if is_due or self._fruitless[tried] < _PATIENCE:
                        known = len(self.stops)
                        await self.press(stop, member, custom_id, values)
                        is_fruitless = len(self.stops) == known
                        self._fruitless[tried] = self._fruitless[tried] + 1 if is_fruitless else 0

    async def press_twice(self):
        """A second press finds the game moved on, or the deed done."""
        for stop in self._firsts.values():
            for custom_id, values in _one_for_each_action(stop):
                for member in stop.viewers[:2]:
                    await self._restore(stop.rows)
                    for _ in range(2):
                        self._inspect(await self._tap(stop, member, custom_id, values))

    async def press_after(self, event):
        """Go back to each kind of screen, and press its controls once `event` has happened."""
        for stop in self._firsts.values():
            await self._restore(stop.rows)
            await event()
            rows = await self._rows()
            for custom_id, values in _one_for_each_action(stop):
                await self._restore(rows)
                self._inspect(await self._tap(stop, stop.viewers[:2][-1], custom_id, values))

    async def press(self, stop, member, custom_id, values=None):
        async def act():
            await self._restore(stop.rows)
            return await self._tap(stop, member, custom_id, values)

        await self._follow(member, act, stop.shown)

    async def _tap(self, stop, member, custom_id, values=None):
        """On the screen as it was, with the database as it is now."""
        message = stop.shown.message
        stored = self._stored(message)
        stored.components = deepcopy(stop.components)
        self._note(custom_id)
        if values:
            return Shown(await member.select(message, values, custom_id=custom_id))
        if any(part.get("custom_id") == custom_id for part in walk(stored.components)):
            return Shown(await member.click(message, custom_id=custom_id))
        return await self._club.press_id(member, stop.shown, custom_id)

    async def _follow(self, member, act, before=None):
        """A form can be sent once, so `act` opens it anew for each entry."""
        shown = await act()
        if not await self._is_new(member, shown) or not shown.form:
            return
        boxes = [one for one in walk(shown.form["components"]) if one["type"] == Part.TEXT_INPUT]
        asked = re.findall('"(.+?)"', " ".join(_labels(shown.form)))
        for entry in (*ENTRIES, *asked, *([missing_from(before)] if before else [])):
            form = await act()
            self._note(form.form["custom_id"])
            typed = {box["custom_id"]: entry[: box["max_length"]] or "?" for box in boxes}
            await self._is_new(member, Shown(await member.submit_modal(form.result, typed)))

    async def _is_new(self, member, shown):
        sentences = self._inspect(shown)
        if shown.form:
            _, feature, _, variant, *_ = shown.form["custom_id"].split(":")
            variants = self._variants[sentences, feature]
            is_new = variant not in variants and len(variants) < _VARIANTS
            variants.add(variant)
            return is_new
        for one in (shown, *shown.follow_ups):
            if not (actions := _actions_on(one)):
                continue
            known, variants = self._sentences[actions], self._variants[actions]
            variant = re.sub(r"<t:\d+|```.*?```", "", one.text, flags=re.DOTALL)
            if sentences - known or (variant not in variants and len(variants) < _VARIANTS):
                variants.update([] if sentences - known else [variant])
                known |= sentences
                await self._add_stop(one, [member] if one.private else self._members)
        return False

    async def _add_stop(self, shown, viewers):
        stop = Stop(shown, viewers, self._components(shown), await self._rows())
        self.stops.append(stop)
        self._queue.append(stop)

    def _stored(self, message):
        return self._club.env.backend.get_message(message.channel.id, message.id)

    def _components(self, shown):
        return deepcopy(self._stored(shown.message).components)

    def _note(self, custom_id):
        self._club.env.backend.advance_clock(1)  # Anything quicker is a double tap.
        self.actions.add(_action(custom_id))

    async def _rows(self):
        return await self._club.database.run(_all_rows)

    async def _restore(self, rows):
        def put_back(db):
            for table in reversed(metadata.sorted_tables):
                db.execute(table.delete())
            for table in metadata.sorted_tables:
                if rows[table]:
                    db.execute(table.insert(), rows[table])

        self._club.env.backend.advance_clock(1)
        await self._club.database.run(put_back)


def _all_rows(db):
    return {
        table: [row._asdict() for row in db.execute(table.select())]
        for table in metadata.sorted_tables
    }


def _controls(stop):
    for part in walk(stop.components):
        if part["type"] == Part.BUTTON and not part.get("disabled"):
            yield part["custom_id"], None
        elif part["type"] == Part.SELECT:
            values, least = [one["value"] for one in part["options"]], part.get("min_values") or 1
            for first in range(0, len(values) - least + 1, least):
                yield part["custom_id"], values[first : first + least]


def _with_action(stop, actions):
    return [control for control in _controls(stop) if _action(control[0])[1] in actions]


def _one_for_each_action(stop):
    return {_action(control[0]): control for control in _controls(stop)}.values()


def _actions_on(shown):
    return frozenset(_action(part["custom_id"]) for part in shown.parts if "custom_id" in part)


def _labels(form):
    return [part["label"] for part in walk(form["components"]) if part.get("label")]


def _action(custom_id):
    origin, action, _ = address.parse(custom_id)
    return origin.feature, action
