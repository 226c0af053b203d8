"""Sets the proved checker beside `posgame check`, on true proofs and on mutated ones.

Usage: campaign.py POSGAME POSGAME_VERIFIED GAMES
"""

import functools
import gzip
import random
import subprocess
import sys
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).parent.parent
MUTANTS_PER_GAME = 25
OPPONENTS = {"maker": "breaker", "breaker": "maker", "first": "second", "second": "first"}
NAMED = [
    *(f"mnk:{sides},{k}" for sides in ("1,1", "3,3", "5,2", "4,5") for k in (1, 3, 4)),
    *(f"hj:{cube}" for cube in ("1,2", "2,3", "3,3", "4,2", "4,3")),
    *(f"progression:{terms}@{n}" for terms in (1, 3, 4) for n in (2, 9, 13)),
    *(f"strip:{columns}" for columns in (4, 5, 7, 8, 9, 10)),
]
POSGAME, VERIFIED, GAMES = sys.argv[1], sys.argv[2], int(sys.argv[3])


def run(*command: str, given: str = "") -> tuple[int, str]:
    done = subprocess.run(command, input=given.encode(), capture_output=True, check=False)
    return done.returncode, done.stdout.decode()


def prove(*game: str, given: str = "") -> str:
    status, certificate = run(POSGAME, "solve", *game, "--threads=1", "--proof=-", given=given)
    assert status == 0, (game, given)
    return certificate


def brute_force(certificate: str) -> str:
    """Who wins the game in a certificate's header, or `draw`."""
    lines = [line.split() for line in certificate.splitlines() if line.strip()]
    count, mover = (next(w[1] for w in lines if w[0] == key) for key in ("vertices", "to-move"))
    is_strong = ["rules", "maker-maker"] in lines
    players = ["first", "second"] if is_strong else ["maker", "breaker"]
    sets = [frozenset(map(int, words[1:])) for words in lines if words[0] == "set"]
    own = int(next(words[1] for words in lines if words[0] == "sets"))
    has_others = any(words[0] == "other-sets" for words in lines)
    families = [sets[:own], sets[own:] if has_others or not is_strong else sets]

    @functools.cache
    def value(stones: tuple[frozenset[int], ...], side: int) -> int:
        for owner, worth in enumerate((1, -1)):
            if any(members <= stones[owner] for members in families[owner]):
                return worth
        nexts = (
            tuple(mine | {v} if owner == side else mine for owner, mine in enumerate(stones))
            for v in set(range(int(count))) - stones[0] - stones[1]
        )
        values = [value(position, 1 - side) for position in nexts] or [0 if is_strong else -1]
        return min(values) if side else max(values)

    start = tuple(
        frozenset(int(v) for words in lines if words[:2] == ["owned", player] for v in words[2:])
        for player in players
    )
    return ["draw", *players][value(start, players.index(mover))]


def random_proof(rng: random.Random, is_strong: bool) -> str:
    """Some boards are cyclic, so that there are symmetries."""
    count = rng.randint(6, 9) if is_strong else rng.randint(4, 9)
    sizes, most = ((3, 3), 24) if is_strong else ((2, 4), 10)
    sets = [rng.sample(range(count), rng.randint(*sizes)) for _ in range(rng.randint(1, most))]
    if rng.random() < 0.4:
        sets = [[(v + shift) % count for v in sets[0]] for shift in range(count)]
    rows = [" ".join(f"v{v}" for v in members) for members in [range(count), *sets]]
    players = ["first", "second"] if is_strong else ["maker", "breaker"]
    if is_strong:
        labels = rng.choice([["both"], ["both", "both", *players]])
        rows[1:] = [f"{rng.choice(labels)}: {row}" for row in rows[1:]]
    # Without its shortcuts the search needs every rule.
    shortcuts = ["pairing", "potential", "gadgets", "probes", "small", "threats"]
    options = [
        f"--rules=maker-{'maker' if is_strong else 'breaker'}",
        f"--first={rng.choice(players)}",
        *(f"--owned={player}=v{v}" for v, player in enumerate(players) if rng.random() < 0.2),
        *(f"--without={name}" for name in shortcuts if rng.random() < 0.4),
    ]
    proof = prove("-", "--format=sets", *options, given="vertices: " + "\n".join(rows) + "\n")
    return proof if not is_strong or "\nattack\n" in proof else random_proof(rng, is_strong)


def mutated(certificate: str, rng: random.Random) -> str:
    """One word or one line is changed, in the statement or in the proof."""
    lines = [line.split() for line in certificate.splitlines()]
    at = rng.choice(
        [
            at
            for at, words in enumerate(lines)
            if at > 2 and words[0] not in ("vertex", "attack", "section")
        ]
    )
    words = lines[at]
    place, change = rng.randrange(1, len(words)), rng.randrange(6)
    if words[place] in OPPONENTS:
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
    """A kind that it does not take is refused, and not called false."""
    for path in sorted(ROOT.glob("results/*.cert.gz")):
        lines = gzip.decompress(path.read_bytes()).decode().splitlines()
        status, said = run(VERIFIED, str(path))
        is_taken = "rules maker-breaker" in lines or "attack" in lines
        if is_taken:
            winner = next(line for line in lines if line.startswith("winner ")).split()[1]
            assert said.lower().startswith(f"verified: {winner} wins"), (path, said)
        assert status == (0 if is_taken else 2), path


def check_conformance() -> None:
    for kind, status in [("valid", 0), ("invalid", 1)]:
        paths = sorted(ROOT.glob(f"conformance/{kind}/*.cert"))
        assert paths
        for path in paths:
            assert run(VERIFIED, str(path))[0] == status, path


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
    attack = prove("mnk:6,5,4", "--rules=maker-maker")
    assert "First wins the maker-maker game on mnk:6,5,4" in run(VERIFIED, "-", given=attack)[1]
    plane = prove("row:3@plane")
    assert run(VERIFIED, "-", given=plane)[0] == 0
    for true, false in [("1 0  2 0\n", "1 0  3 0\n"), ("window  0 0", "window  1 1")]:
        assert run(VERIFIED, "-", given=plane.replace(true, false, 1))[0] == 1, false


def check_mutants() -> None:
    rng, statuses, rules = random.Random(1), Counter[int](), set[str]()
    for game in range(GAMES):
        proof = random_proof(rng, is_strong=game % 3 == 2)
        rules.update(line.split()[1] for line in proof.splitlines() if line[0].isdigit())
        for certificate in [proof, *(mutated(proof, rng) for _ in range(MUTANTS_PER_GAME))]:
            status, said = run(VERIFIED, "-", given=certificate)
            assert status == run(POSGAME, "check", "-", given=certificate)[0], (said, certificate)
            assert status == 0 or certificate != proof, (said, certificate)
            assert status != 0 or said.split()[1].lower() == brute_force(certificate), certificate
            statuses[status] += 1
    print(f"Both checkers verified {statuses[0]} certificates, and rejected {statuses[1]}.")
    assert min(statuses[0], statuses[1]) > 2 * GAMES
    assert len(rules) == 7, rules


check_results()
check_conformance()
check_names()
check_mutants()
