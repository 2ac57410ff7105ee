"""The words of a line become tags, and each tag goes to the cards that it speaks of."""

from collections.abc import Iterable

from core.messages import say
from core.reading import tags
from core.reading.findings import Extent, Item, Meaning, Tag
from core.reading.tokens import HALVES, Kind, LineError, Match, Rules, Token, only, written

brackets = Rules(plain="(?! ITEM | OPEN | CLOSE | TIMES) .")


@brackets.rule("OPEN plain++ CLOSE")
def _remark_in_brackets(match: Match) -> list[Token]:
    key, colon, value = written(match.tokens[1:-1]).partition(": ")
    tag = tags.cell(key, value) if colon else tags.remark(key)
    has_half = any(token.text != "a" for token in match.only(*HALVES)) and not key.isdecimal()
    return match.fused(Kind.TAG, tag.perhaps("{}") if has_half else tag)


@brackets.rule("OPEN (ITEM | plain)++ CLOSE")
def _cards_in_brackets(match: Match) -> list[Token]:
    """In "AS (2S) 3S" the brackets are a mark."""
    for item in match.only(Kind.ITEM):
        item.value.tags.append(Tag(f"{match.tokens[0].text}…", Meaning.UNKNOWN, is_loose=True))
    return [Token(Kind.COMMA), *match.tokens[1:-1], Token(Kind.STOP)]


remarks = Rules(word="(?! ITEM | TAG | STOP | OPEN | CLOSE | COLON | COMMA | dash | TIMES) .")
remarks.rule("(?! ^) AND (?= ITEM | TIMES)")(lambda match: match.tokens)


@remarks.rule("(?<= ITEM) ((COLON | DASH) digits | NUMBER | COUNT) (?= end)")
def _number(match: Match) -> list[Token]:
    return match.fused(Kind.TAG, tags.remark(match.tokens[-1].text.strip("()[]{}")))


@remarks.rule("(COMMA | OPEN | dash)? TIMES (?= CLOSE | $) CLOSE?", "TIMES")
def _copies(match: Match) -> list[Token]:
    _, text, copies, _ = match.only(Kind.TIMES)[0]
    meaning = Meaning.NOTHING if copies else Meaning.ABSENT
    return match.fused(Kind.TAG, Tag(text, meaning, copies=copies or 1))


@remarks.rule("(COLON | (?<= ITEM) dash)? word (dash*+ word)*+ (COLON | dash++)?")
def _words(match: Match) -> list[Token]:
    text = written(match.tokens).strip(":=-/# ")
    if match.tokens[-1].kind is Kind.COLON and match.tokens[0].kind is not Kind.COLON:
        return match.fused(Kind.HEAD, tags.heading(text)._replace(is_loose=False))
    match.strays += [t for t in match.only(*HALVES, Kind.TO) if t.text not in ("a", "to")]
    match.strays += [t for t in match.only(Kind.COUNT, Kind.HOLDING) if len(t.text) < 5]
    return match.fused(Kind.TAG, tags.remark(text or "#")) + only(match.tokens[-1:], Kind.AND)


remarks.fuse(Kind.COMMA, "COMMA | OPEN | CLOSE | COLON | (?<= TAG) dash")
remarks.rule("MINUS")(lambda match: match.fused(Kind.TAG, Tag("-…", Meaning.UNKNOWN)))  # -4S
remarks.rule("dash")(lambda match: match.fused(Kind.TAG, Tag("-", Meaning.UNKNOWN)))

talk = Rules()
talk.refuse(say("Too much of this line is not cards. Send only the list."), "((?! ITEM) .){40}")


def attach_tags(tokens: list[Token]) -> Tag | None:
    """Give each item its tags. Returns the last label, which may go on into the next line."""
    tokens = [token for token in tokens if token.kind is not Kind.TAG or token.value.matters]
    ends = only(tokens, Kind.ITEM, Kind.TAG)
    items = [at for at, token in enumerate(tokens) if token.kind is Kind.ITEM]
    is_alone, label = len(ends) == len(items) + 1, None
    for at, (kind, text, tag, _) in enumerate(tokens):
        if kind not in (Kind.TAG, Kind.HEAD) or not tag.matters:
            continue
        left = (tokens[place] for place in range(at - 1, -1, -1))
        right = (tokens[place] for place in range(at + 1, len(tokens)))
        is_outside = kind is Kind.HEAD or not items[0] < at < items[-1]
        side = ("left" if at > items[-1] else "right") if is_outside else _side(tokens, at, ends)
        if side == "either":
            reach = None if tag.is_words else 1
            _give(tag.perhaps("… {}"), _run(left)[:reach])
            _give(tag.perhaps("{} …"), _run(right)[:reach])
        elif side == "right" and (
            kind is Kind.HEAD or (tag.is_words and (is_outside or tag.is_status))
        ):
            # The "except" of a suit's list has no colon of its own, and ends with that list.
            _label(tag, right, is_first=at < items[0] and (kind is Kind.TAG or text[-1] in ":="))
            label = None if tokens[-1].kind is Kind.STOP else tag
        else:
            nearest, *others = _run(left if side == "left" else right)
            _give(tag, [nearest])
            # "4S and 5S are lost" speaks of both cards. In "4S 5S lost" that is not sure.
            is_sure = (
                is_alone
                and side == "left"
                and (tag.meaning is Meaning.HELD or only(tokens, Kind.AND))
                and tokens[at - 1].kind is not Kind.COMMA
            )
            if tag.meaning not in (Meaning.NUMBER, Meaning.NOTHING) and (
                tag.is_words or (is_outside and is_alone)
            ):
                _give(tag if is_sure and is_outside else tag.perhaps("… {}"), others)
    return label


def _side(tokens: list[Token], at: int, ends: list[Token]) -> str:
    """Whose a tag between cards is: by the commas around it, or else as at the line's ends."""
    before, tag, after = tokens[at - 1 : at + 2]
    touches_left = before.kind in (Kind.ITEM, Kind.TAG) and tag.value.text != "-…"
    if touches_left != (after.kind in (Kind.ITEM, Kind.TAG)):
        return "left" if touches_left else "right"
    if touches_left and ends[0].kind is not ends[-1].kind:
        return "left" if ends[-1].kind is Kind.TAG else "right"
    if touches_left and (not tag.is_spaced or (tag.text[0] in "(x-:" and tag.text[1:])):
        return "left"
    if tag.value.copies > 1:
        raise LineError(say("It is not clear which card has these copies. Put a comma in."))
    return "either"


def _run(tokens: Iterable[Token]) -> list[Item]:
    """The nearest items, up to the next tag."""
    items: list[Item] = []
    for token in tokens:
        if token.kind is Kind.ITEM:
            items.append(token.value)
        elif items and token.kind in (Kind.TAG, Kind.HEAD, Kind.STOP):
            break
    return items


def _give(tag: Tag, items: list[Item]) -> None:
    for item in items:
        item.tags.append(tag)


def _label(tag: Tag, right: Iterable[Token], *, is_first: bool) -> None:
    """A label reaches to the next. Past one that says nothing, an absence may or may not go on."""
    has_cards = False
    for kind, _, value, _ in right:
        is_entry = kind is Kind.STOP or (kind is Kind.ITEM and value.extent is Extent.WHOLE)
        is_label = kind is Kind.HEAD or (kind is Kind.TAG and value.is_words and not is_first)
        if has_cards and ((is_entry and not is_first) or (is_label and value.matters)):
            return
        if has_cards and is_label and tag.meaning is Meaning.ABSENT:
            tag = tag.perhaps("{} …")
        if kind is Kind.ITEM:
            has_cards = True
            value.tags.append(tag)
