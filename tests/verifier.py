"""The verifier of docs/fairness.md, run as it is printed there. It shares no code with the bot."""

import re
from pathlib import Path

PAGE = (Path(__file__).parents[1] / "docs" / "fairness.md").read_text(encoding="utf-8")

_printed = {}
exec("\n".join(re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)), _printed)
duel_cards, champion = _printed["duel_cards"], _printed["champion"]
