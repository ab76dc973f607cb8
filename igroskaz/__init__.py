"""Igroskaz, a voice party game. As a library it offers the rules of its three games."""

from games.game import Action, IllegalMove, Offer, Outcome, Setup
from games.igroskaz.game import Igroskaz
from games.imaginarium.game import Imaginarium
from games.novosely.game import Novosely

__all__ = [
    "Action",
    "Igroskaz",
    "IllegalMove",
    "Imaginarium",
    "Novosely",
    "Offer",
    "Outcome",
    "Setup",
]
