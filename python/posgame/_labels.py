"""From the caller's sets and graphs to boards, with the caller's label of each vertex."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping
from typing import Any

from . import _native
from ._options import convention_of

_LONGEST_NAME = 200


def names_of(labels: list[Hashable]) -> list[str]:
    """What pictures and certificates call them: each as it prints, as far as that tells them apart."""
    names = [str(label) for label in labels]
    if len(set(names)) == len(names) and all(
        0 < len(name) <= _LONGEST_NAME and name.isprintable() for name in names
    ):
        return names
    return [f"{ascii(label)[:_LONGEST_NAME]}#{index}" for index, label in enumerate(labels)]


def numbered(
    sets: Iterable[Iterable[Hashable]], vertices: Iterable[Hashable] = ()
) -> tuple[list[Hashable], list[list[int]]]:
    numbers: dict[Hashable, int] = {}
    for vertex in vertices:
        numbers.setdefault(vertex, len(numbers))
    rows = []
    for members in sets:
        if isinstance(members, (str, bytes)) or not hasattr(members, "__iter__"):
            raise TypeError(f"a winning set is a collection of vertices, not {members!r}")
        rows.append([numbers.setdefault(vertex, len(numbers)) for vertex in members])
    return list(numbers), rows


def of_sets(
    sets: Iterable[Iterable[Hashable]], options: Mapping[str, Any]
) -> tuple[_native.Game, list[Hashable]]:
    labels, rows = numbered(sets, options.get("vertices", ()))
    names = names_of(labels)
    convention = convention_of(options, zip(labels, names, strict=True))
    return _native.Game.of_sets(names, rows, convention), labels


def is_graph(value: object) -> bool:
    return hasattr(value, "is_multigraph")


def nodes_and_edges(graph: Any) -> tuple[list[Hashable], list[tuple[Hashable, ...]]]:
    if not is_graph(graph):
        raise TypeError(f"expected a networkx graph, not {type(graph).__name__}")
    if graph.is_directed():
        raise _native.InputError("the games are on undirected graphs; see `to_undirected`")
    return list(graph.nodes), list(graph.edges)


def of_graph(
    family: str, graph: Any, options: Mapping[str, Any]
) -> tuple[_native.Game, list[Hashable], bool]:
    """Also tells whether the vertices are the graph's edges."""
    nodes, edges = nodes_and_edges(graph)
    numbers, names = {node: index for index, node in enumerate(nodes)}, names_of(nodes)
    ends = [(numbers[edge[0]], numbers[edge[1]]) for edge in edges]
    convention = convention_of(options, zip(nodes, names, strict=True))
    game = _native.Game.of_graph(family, names, ends, convention)
    taken = game.edges()
    if taken is None:
        by_name = dict(zip(names, nodes, strict=True))
        return game, [by_name[name] for name in game.vertices()], False
    parallel: dict[frozenset[int], list[Hashable]] = defaultdict(list)
    for pair, edge in zip(reversed(ends), reversed(edges), strict=True):
        parallel[frozenset(pair)].append(edge)
    return game, [parallel[frozenset(pair)].pop() for pair in taken], True


def as_sparse6(graph: Any) -> bytes:
    import networkx

    nodes_and_edges(graph)
    plain = networkx.convert_node_labels_to_integers(graph)
    text: bytes = networkx.to_sparse6_bytes(plain, header=False)
    return text.strip()
