"""Solves positional games, with certificates that a separate checker verifies.

>>> import posgame
>>> posgame.solve("mnk:5,5,4").winner
'maker'
>>> posgame.solve([[1, 2], [1, 3]], rules="maker-maker").move
(1,)
"""

from . import graphs, matroid, plane, topology
from ._cost import Cost, cost
from ._experiments import (
    CensusRow,
    Handicap,
    Tally,
    Threshold,
    census,
    handicap,
    simulate,
    threshold,
)
from ._game import DONE, Game, GameWarning, Offer, Shift
from ._native import VERSION as __version__
from ._native import InputError, RejectedError, to_tikz
from ._play import Puzzle, Review, ReviewedMove, Suggestion, find_puzzle, grade, review, suggest
from ._reasons import (
    CaseAnalysis,
    Colouring,
    Criterion,
    Explanation,
    Pairing,
    PairingCount,
    Tiling,
    colour,
    count_pairings,
    explain,
    find_pairing,
    find_tiling,
    strategy,
)
from ._solve import Certificate, Moves, Solution, Value, Verified, check, moves, plan, solve
from ._strategy import Reply, Strategy
from ._sweep import Table, sweep

__all__ = [
    "DONE",
    "CaseAnalysis",
    "CensusRow",
    "Certificate",
    "Colouring",
    "Cost",
    "Criterion",
    "Explanation",
    "Game",
    "GameWarning",
    "Handicap",
    "InputError",
    "Moves",
    "Offer",
    "Pairing",
    "PairingCount",
    "Puzzle",
    "RejectedError",
    "Reply",
    "Review",
    "ReviewedMove",
    "Shift",
    "Solution",
    "Strategy",
    "Suggestion",
    "Table",
    "Tally",
    "Threshold",
    "Tiling",
    "Value",
    "Verified",
    "__version__",
    "census",
    "check",
    "colour",
    "cost",
    "count_pairings",
    "explain",
    "find_pairing",
    "find_puzzle",
    "find_tiling",
    "grade",
    "graphs",
    "handicap",
    "matroid",
    "moves",
    "plan",
    "plane",
    "review",
    "simulate",
    "solve",
    "strategy",
    "suggest",
    "sweep",
    "threshold",
    "to_tikz",
    "topology",
]

# Pickles then name the classes by where users find them, and outlast a move between files.
for _name in __all__:
    if isinstance(globals()[_name], type):
        globals()[_name].__module__ = __name__
