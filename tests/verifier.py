"""The verifier, which shares no code with the bot's dealing, in the words that tests compare."""

import subprocess
import sys

from core.games import verifier

_FACES = {"J": "Jack", "Q": "Queen", "K": "King", "A": "Ace"}
_SUITS = {"C": "Clubs", "D": "Diamonds", "H": "Hearts", "S": "Spades"}


def duel_cards(secret, label):
    drawn = verifier.duel_cards(secret, label)
    return tuple(f"{_FACES[face]} of {_SUITS[suit]}" for face, suit in drawn)


def champion(secret, start, joined, withdrawn=None):
    numbers = {one: str(number) for number, one in enumerate(joined)}
    gone = {numbers[one]: since for one, since in (withdrawn or {}).items()}
    ((verdict, _),) = verifier.tournament(secret, start, list(numbers.values()), gone)
    return next((one for one in joined if verdict == f"Champion: {numbers[one]}"), None)


def run(proof):
    """Run a proof.txt as a member would, where Python can import nothing of Croupier's."""
    command = [sys.executable, "-I", "-S", "-"]
    done = subprocess.run(command, input=proof, capture_output=True, check=False)
    return (done.stdout + done.stderr).decode()


def promised(proof):
    """What a proof.txt says that it prints: its last paragraph of comments."""
    comments = proof.decode().partition("\n\n")[0].rpartition("\n#\n")[2]
    return "".join(f"{line.removeprefix('# ')}\n" for line in comments.split("\n"))
