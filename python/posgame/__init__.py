"""Solves positional games, with certificates that a separate checker verifies.

>>> import posgame
>>> posgame.solve("mnk:5,5,4").winner
'maker'
>>> posgame.solve([[1, 2], [1, 3]], rules="maker-maker").move
(1,)
"""

from ._experiments import CensusRow, Tally, census, simulate
from ._game import DONE, Game, GameWarning, Offer, Shift
from ._native import VERSION as __version__
from ._native import InputError, RejectedError
from ._reasons import (
    Criterion,
    Explanation,
    Pairing,
    PairingCount,
    count_pairings,
    explain,
    find_pairing,
)
from ._solve import Certificate, Moves, Solution, Value, Verified, check, moves, solve

__all__ = [
    "DONE",
    "CensusRow",
    "Certificate",
    "Criterion",
    "Explanation",
    "Game",
    "GameWarning",
    "InputError",
    "Moves",
    "Offer",
    "Pairing",
    "PairingCount",
    "RejectedError",
    "Shift",
    "Solution",
    "Tally",
    "Value",
    "Verified",
    "__version__",
    "census",
    "check",
    "count_pairings",
    "explain",
    "find_pairing",
    "moves",
    "simulate",
    "solve",
]

# Pickles then name the classes by where users find them, and outlast a move between files.
for _name in __all__:
    if isinstance(globals()[_name], type):
        globals()[_name].__module__ = __name__
