"""Sets the proved checker beside `posgame check`, on true proofs and on mutated ones.

Usage: campaign.py POSGAME POSGAME_VERIFIED GAMES
"""

import functools
import gzip
import itertools
import random
import re
import subprocess
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

ROOT = Path(__file__).parent.parent
MUTANTS_PER_GAME = 25
OPPONENTS = {"maker": "breaker", "breaker": "maker", "first": "second", "second": "first"}
ADVICE = ("take", "all", "image", "potential", "pairs", "lemmas")
NAMED = [
    *(f"mnk:{sides},{k}" for sides in ("1,1", "3,3", "5,2", "4,5") for k in (1, 3, 4)),
    *(f"hj:{cube}" for cube in ("1,2", "2,3", "3,3", "4,2", "4,3")),
    *(f"progression:{terms}@{n}" for terms in (1, 3, 4) for n in (2, 9, 13)),
    *(f"strip:{columns}" for columns in (4, 5, 7, 8, 9, 10)),
]
# What the random proofs must use between them, as the first words of lines.
LINES = [
    *(
        f"[0-9]+ {rule}"
        for rule in ("set", "take", "cases", "image", "pairs", "potential", "union")
    ),
    *(f"theorem {name}" for name in ("potential", "pairs", "stealing")),
    *ADVICE,
    *("attack", "split", "draw", "no-win", "other-sets"),
    *(f"section {player} wins\nstrategy" for player in ("first", "maker")),
    "section breaker",
]
# With the count of their numbers.
THEOREMS = itertools.cycle([("potential", 0), ("pairs", 6), ("stealing", 2), ("stealing", 0)])
POSGAME, VERIFIED, GAMES = sys.argv[1], sys.argv[2], int(sys.argv[3])


def run(*command: str, given: str = "") -> tuple[int, str]:
    done = subprocess.run(command, input=given.encode(), capture_output=True, check=False)
    return done.returncode, done.stdout.decode()


def prove(*game: str, given: str = "") -> str:
    status, certificate = run(POSGAME, "solve", *game, "--threads=1", "--proof=-", given=given)
    assert status == 0, (game, given)
    return certificate


def statement(certificate: str) -> tuple[str, str]:
    """The lines that give the game, and the line with its result."""
    found = re.search("^(draw|(winner|no-win) .*)\n", certificate, re.MULTILINE)
    assert found, certificate
    return certificate[: found.start()], found[0]


def mask(vertices: Iterable[str]) -> int:
    return sum({1 << int(v) for v in vertices})


@functools.cache
def brute_force(header: str) -> str:
    """Who wins the game, or `draw`."""
    lines = [line.split() for line in header.splitlines() if line.strip()]
    count, mover = (next(w[1] for w in lines if w[0] == key) for key in ("vertices", "to-move"))
    is_strong = ["rules", "maker-maker"] in lines
    players = ["first", "second"] if is_strong else ["maker", "breaker"]
    sets = [mask(words[1:]) for words in lines if words[0] == "set"]
    firsts = int(next(words[1] for words in lines if words[0] == "sets"))
    has_others = any(words[0] == "other-sets" for words in lines)
    families = [sets[:firsts], sets[firsts:] if has_others or not is_strong else sets]

    @functools.cache
    def value(own: int, others: int, side: int) -> int:
        """For the player to move: 1 is a win, 0 a draw and -1 a loss."""
        if any(members & own == members for members in families[side]):
            return 1
        if any(members & others == members for members in families[1 - side]):
            return -1
        free = [1 << v for v in range(int(count)) if not (own | others) >> v & 1]
        if not free:
            return 0 if is_strong else (-1, 1)[side]
        best = -1
        while free and best < 1:
            best = max(best, -value(others, own | free.pop(), 1 - side))
        return best

    side = players.index(mover)
    order = [mover, players[1 - side]]
    stones = (
        mask(v for w in lines if w[:2] == ["owned", player] for v in w[2:]) for player in order
    )
    return ["draw", *order][value(next(stones), next(stones), side)]


def is_true(said: str, certificate: str) -> bool:
    """Whether brute force bears out the sentence that the proved checker has printed."""
    subject, verb = said.lower().split()[1:3]
    winner = brute_force(statement(certificate)[0])
    return winner == "draw" if subject == "neither" else (winner == subject) == (verb == "wins")


def random_game(
    rng: random.Random, is_strong: bool, is_dense: bool = False, labels: Sequence[str] = ()
) -> Callable[..., str]:
    """It takes further options. Some boards are cyclic, so that there are symmetries."""
    count = rng.randint(6, 9) if is_strong else rng.randint(4, 9)
    sizes, most = ((3, 3), 24) if is_dense else ((2 + is_strong, 4), 10)
    sets = [rng.sample(range(count), rng.randint(*sizes)) for _ in range(rng.randint(1, most))]
    if rng.random() < 0.4:
        sets = [[(v + shift) % count for v in sets[0]] for shift in range(count)]
    rows = [" ".join(f"v{v}" for v in members) for members in [range(count), *sets]]
    players = ["first", "second"] if is_strong else ["maker", "breaker"]
    if is_strong:
        labels = labels or rng.choice([["both"], ["both", "both", *players]])
        rows[1:] = [f"{rng.choice(labels)}: {row}" for row in rows[1:]]
    # Without its shortcuts the search needs every rule.
    shortcuts = ["pairing", "potential", "gadgets", "probes", "small", "threats"]
    options = [
        f"--rules=maker-{'maker' if is_strong else 'breaker'}",
        f"--first={rng.choice(players)}",
        *(f"--owned={player}=v{v}" for v, player in enumerate(players) if rng.random() < 0.2),
        *(f"--without={name}" for name in shortcuts if rng.random() < 0.4),
    ]
    board = "vertices: " + "\n".join(rows) + "\n"
    return functools.partial(prove, "-", "--format=sets", *options, given=board)


def steps(rng: random.Random) -> str:
    return random_game(rng, is_strong=False)()


def attack(rng: random.Random) -> str:
    proof = random_game(rng, is_strong=True, is_dense=True)()
    return proof if "\nattack\n" in proof else attack(rng)


def strategy(rng: random.Random) -> str:
    """Some draws are cut down to one of their halves."""
    proof = random_game(rng, is_strong=True, is_dense=rng.random() < 0.6)("--without=attack")
    header, *sections = proof.split("section ")
    if len(sections) == 1 or rng.random() < 0.7:
        return proof
    half = rng.choice(sections)
    return header.replace("\ndraw\n", f"\nno-win {half.split()[0]}\n") + "section " + half


def weak_strategy(rng: random.Random) -> str:
    """The solver writes these only for the strong game in which Second has no sets."""
    proof = random_game(rng, is_strong=True, is_dense=True, labels=["first"])("--without=attack")
    for strong, weak in [
        ("other-sets 0\n|(?s:section second.*)", ""),
        ("maker-maker", "maker-breaker"),
        ("first cannot-win", "breaker wins"),
        ("draw", "winner breaker"),
        ("first", "maker"),
        ("second", "breaker"),
    ]:
        proof = re.sub(strong, weak, proof)
    return proof


def theorem(rng: random.Random) -> str:
    """The solver cites theorems only on large boards, so each in turn is guessed until it holds."""
    name, length = next(THEOREMS)
    while True:
        header, _ = statement(random_game(rng, is_strong=True)())
        seeker = rng.choice(["first", "second"])
        line = " ".join(map(str, ["theorem", name, *rng.sample(range(6), length)]))
        proof = f"{header}no-win {seeker}\nsection {seeker} cannot-win\n{line}\nend\n"
        if run(POSGAME, "check", "-", given=proof)[0] == 0:
            return proof


def split(rng: random.Random) -> str:
    """It lists every move, also where one is enough."""
    solve = random_game(rng, is_strong=rng.random() < 0.7)
    header, result = statement(solve())
    lines = [line.split() for line in header.splitlines()]
    owned = [words[2] for words in lines if words[0] == "owned"]
    names = [words[1].strip('"') for words in lines if words[0] == "vertex"]
    moves = [(v, name) for v, name in enumerate(names) if str(v) not in owned]
    branches = (f"take {v}\n" + solve(f"--moves={name}") for v, name in moves)
    return f"{header}{result}split\n{''.join(branches)}end\n"


def mutated(certificate: str, rng: random.Random) -> str:
    """One word or one line is changed, in the statement or in the proof."""
    lines = [line.split() for line in certificate.splitlines()]
    fixed = ("posgame-certificate", "rules", "vertices", "vertex", "attack", "strategy")
    at = rng.choice([at for at, words in enumerate(lines) if words[0] not in fixed])
    words = lines[at]
    place, change = rng.randrange(len(words) > 1, len(words)), rng.randrange(6)
    if words[0] in ADVICE and change >= 4:
        lines[at] = rng.choice([other for other in lines if other[0] in ADVICE] + [["potential"]])
    elif words[place] in OPPONENTS:
        words[place] = OPPONENTS[words[place]]
    elif change == 0:
        del lines[at]
    elif change == 1:
        del words[place]
    elif change == 2:
        words.insert(place + 1, str(rng.randrange(9)))
    elif words[place].isdigit():
        words[place] = str(rng.randrange(max(4, int(words[place]) + 3)))
    return "".join(" ".join(words) + "\n" for words in lines)


def check_results() -> None:
    """All but Gomoku's: one takes minutes, and the other has flanks."""
    for path in sorted(set(ROOT.glob("results/*.cert.gz")) - set(ROOT.glob("results/gomoku*"))):
        _, result = statement(gzip.decompress(path.read_bytes()).decode())
        status, said = run(VERIFIED, str(path))
        claim = "neither" if result == "draw\n" else f"{result.split()[1]} wins"
        assert status == 0 and said.lower().startswith(f"verified: {claim}"), (path, said)


def check_other_kinds() -> None:
    """A kind that it does not take is refused, and not called false."""
    for rules in ("--rules=maker-breaker", "--rules=maker-maker"):
        for option in ("--bias=1:2", "--opening=2", "--within=2", "--shortest", "--gravity"):
            assert run(VERIFIED, "-", given=prove("mnk:4,3,3", rules, option))[0] == 2, option
    assert run(VERIFIED, "-", given=prove("tictactoe", "--rules=misere"))[0] == 2


def check_conformance() -> None:
    for kind, status in [("valid", 0), ("invalid", 1)]:
        paths = sorted(ROOT.glob(f"conformance/*/{kind}/*.cert"))
        assert paths
        for path in paths:
            is_covered = path.parts[-3] == "maker-breaker"
            found = run(VERIFIED, str(path))[0]
            assert found == status or (found == 2 and not is_covered), path


def check_names() -> None:
    for spec in NAMED:
        owned = ["--owned=maker=a1,a2,a4,b2"] if spec.startswith("strip") else []
        certificate = prove(spec, *owned)
        assert f" on {spec} (" in run(VERIFIED, "-", given=certificate)[1], spec
    certificate = prove("mnk:4,3,3")
    for spelling in (
        "\ufeff" + certificate.replace("\n", "\r\n"),
        certificate.replace("\n", "\r# a\r"),
    ):
        assert run(VERIFIED, "-", given=spelling)[0] == 0
    assert run(VERIFIED, "-", given=certificate.replace("mnk:4,3,3", "mnk:3,4,3"))[0] == 1
    win = prove("mnk:6,5,4", "--rules=maker-maker")
    assert "First wins the maker-maker game on mnk:6,5,4" in run(VERIFIED, "-", given=win)[1]
    for spec in ("tictactoe", "mnk:5,5,4", "mnk:12,12,12"):
        said = run(VERIFIED, "-", given=prove(spec, "--rules=maker-maker"))[1]
        assert f"a draw, in the maker-maker game on {spec} (" in said, spec
    plane = prove("row:3@plane")
    assert run(VERIFIED, "-", given=plane)[0] == 0
    for true, false in [("1 0  2 0\n", "1 0  3 0\n"), ("window  0 0", "window  1 1")]:
        assert run(VERIFIED, "-", given=plane.replace(true, false, 1))[0] == 1, false


def check_mutants() -> None:
    statuses, unused = Counter[int](), LINES
    kinds = [*[steps, attack, strategy] * 3, steps, steps, strategy, weak_strategy, theorem, split]
    for game in range(GAMES):
        # A change in one proof must not change the later games.
        rng = random.Random(game)
        proof = kinds[game % len(kinds)](rng)
        unused = [line for line in unused if not re.search(f"\n{line}", proof)]
        for certificate in [proof, *(mutated(proof, rng) for _ in range(MUTANTS_PER_GAME))]:
            status, said = run(VERIFIED, "-", given=certificate)
            assert status == run(POSGAME, "check", "-", given=certificate)[0], (said, certificate)
            assert status == 0 or certificate != proof, (said, certificate)
            assert status != 0 or is_true(said, certificate), (said, certificate)
            statuses[status] += 1
    print(f"Both checkers verified {statuses[0]} certificates, and rejected {statuses[1]}.")
    assert min(statuses[0], statuses[1]) > 2 * GAMES
    assert not unused, unused


check_results()
check_other_kinds()
check_conformance()
check_names()
check_mutants()
