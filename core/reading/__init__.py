"""Reads a list of cards as a person or a program wrote it.

    text or sheets → mentions of cards, and unused words → a `Count`

- `reader` is the entry point. It is slow to import, so the bot imports it on first use.
- `tokens`, `grammar` and `strays` parse one line or cell into a `phrase`, using the `vocabulary`.
- `lines`, `bridge`, `tables` and `trees` each read one layout. `outline` tracks their headings.
- `columns` interprets the remarks on the cards, and `habits` finds ambiguous notation.
- `grouping` builds the `count`, whose `is_plain` says whether it can be reported unconfirmed.

Nothing here judges whether an unknown word matters. Any text that no rule used makes the count a
draft, which the member must confirm.
"""
