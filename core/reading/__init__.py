"""Reads a list of cards as a person or a program wrote it.

    text or sheets → mentions of cards, and the words left over → a count, which is plain or not

- `reader` is the way in. It is slow to import, so the bot waits until it must.
- `tokens`, `grammar` and `strays` make a `phrase` of one line or cell, by the `vocabulary`.
- `lines`, `bridge`, `tables` and `trees` know the layouts, and `outline` their headings.
- `columns` and `habits` look at the whole list: what its remarks mean, and what is ambiguous.
- `grouping` makes the `count`, and there `is_plain` says whether it needs to be confirmed.

Nothing here judges whether an unknown word matters. Whatever no rule has used makes a draft.
"""
