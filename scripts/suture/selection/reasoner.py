"""Finds the classes that mappings make unsatisfiable, and the mappings that do it.

Only a few classes can take part in a clash: the disjoint ones and the operands of intersections.
Each class keeps the set of those `marks` above it, and a new mapping passes marks down only as
far as they are news. Few distinct sets occur, so each union of two is worked out once.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from heapq import heapify, heappop, heappush
from itertools import count

from suture.selection.theory import Edge, Links, Theory

Marks = frozenset[int]
Pair = tuple[int, int]

NO_MARKS: Marks = frozenset()
UNSATISFIABLE: Marks = frozenset({-1})


@dataclass(frozen=True)
class Conflict:
    """With all these mappings, and no fewer, `node` falls under both `disjoint` classes."""

    node: int
    disjoint: Pair
    mappings: frozenset[int]


class Reasoner:
    """A theory to which mappings are added. A mapping is known by its place in `edges`."""

    def __init__(self, theory: Theory, edges: Sequence[Sequence[Edge]] = ()) -> None:
        self._theory, self._edges = theory, edges
        self._children: Links = defaultdict(list)
        for child, parents in theory.parents.items():
            for parent in parents:
                self._children[parent].append(child)
        self._rank = _ranks(self._children, theory.parents)
        self._grouped = frozenset(theory.groups)
        self._marks: dict[int, Marks] = {}
        self._mappings_at: Links = defaultdict(list)
        self._unions: dict[tuple[Marks, Marks], tuple[Marks, list[int]]] = {}
        self._distinct: dict[Marks, Marks] = {}
        # What `_undo` takes back: nodes with their earlier marks, and lists that have grown by one.
        self._overwritten: list[int] = []
        self._earlier: list[Marks] = []
        self._grown: list[list[int]] = []

        marked = sorted(theory.groups.keys() | theory.by_operand.keys())
        for node in marked:
            self._absorb(node, frozenset({node}))
        self._spread(marked, stop_at_clash=False)
        self._overwritten.clear()
        self._earlier.clear()
        self._grown.clear()

    def unsatisfiable(self) -> list[int]:
        return [node for node, marks in self._marks.items() if marks is UNSATISFIABLE]

    def add(self, mapping: int) -> Conflict | None:
        """Add the mapping if no class becomes unsatisfiable, and otherwise say why not."""
        start = self._position()
        clash = self._spread(self._link(mapping), stop_at_clash=True)
        if clash is None:
            return None
        conflict = self._explain(clash)
        self._undo(*start)
        return conflict

    def clear(self) -> None:
        """Remove every mapping."""
        self._undo(0, 0)

    def _position(self) -> Pair:
        return len(self._overwritten), len(self._grown)

    def _undo(self, overwritten: int, grown: int) -> None:
        nodes, earlier = self._overwritten[overwritten:], self._earlier[overwritten:]
        self._marks.update(zip(reversed(nodes), reversed(earlier), strict=True))
        for links in self._grown[grown:]:
            links.pop()
        del self._overwritten[overwritten:], self._earlier[overwritten:], self._grown[grown:]

    def _append(self, links: list[int], item: int) -> None:
        links.append(item)
        self._grown.append(links)

    def _link(self, mapping: int) -> list[int]:
        """Returns the nodes that have gained a child."""
        for child, parent in self._edges[mapping]:
            self._append(self._children[parent], child)
            self._append(self._mappings_at[child], mapping)
        return [parent for _, parent in self._edges[mapping]]

    def _spread(self, changed: Iterable[int], stop_at_clash: bool) -> int | None:
        """Pass marks down from these nodes. Returns the unsatisfiable class that stopped it."""
        marks, children, rank = self._marks, self._children, self._rank
        # Parents first, so that a class mostly hears of all its marks at once.
        waiting = {node for node in changed if marks.get(node)}
        queue = [(rank.get(node, 0), node) for node in waiting]
        heapify(queue)
        while queue:
            node = heappop(queue)[1]
            waiting.remove(node)
            passed = marks[node]
            for child in children.get(node, ()):
                if marks.get(child) is passed or not self._absorb(child, passed):
                    continue
                if stop_at_clash and marks[child] is UNSATISFIABLE:
                    return child
                if child not in waiting and child in children:
                    waiting.add(child)
                    heappush(queue, (rank.get(child, 0), child))
        return None

    def _absorb(self, node: int, passed: Marks) -> bool:
        """Give the node these marks, and those of the intersections it then falls under."""
        before = held = self._marks.get(node, NO_MARKS)
        arriving, unions = [passed], self._unions
        while arriving:
            key = (held, arriving.pop())
            held, subjects = unions.get(key) or unions.setdefault(key, self._unite(*key))
            for subject in subjects:
                self._append(self._children[subject], node)
                arriving.append(self._marks.get(subject, NO_MARKS))
        if held is before:
            return False
        self._overwritten.append(node)
        self._earlier.append(before)
        self._marks[node] = held
        return True

    def _unite(self, held: Marks, passed: Marks) -> tuple[Marks, list[int]]:
        """The union, and the subjects of the intersections that it completes."""
        if held is UNSATISFIABLE or passed is UNSATISFIABLE:
            return UNSATISFIABLE, []
        if passed <= held:
            return held, []
        gained = passed - held
        union = held | gained
        are_disjoint = self._theory.are_disjoint
        if (new := gained & self._grouped) and any(
            are_disjoint(a, b) for b in union & self._grouped for a in new
        ):
            return UNSATISFIABLE, []
        touched = (i for mark in gained for i in self._theory.by_operand.get(mark, ()))
        subjects = sorted({i.subject for i in touched if i.operands <= union})
        return self._distinct.setdefault(union, union), subjects

    def _explain(self, node: int) -> Conflict:
        conflict = self._find_clash(node, lambda _: True)
        assert conflict is not None
        for mapping in sorted(conflict.mappings):
            if mapping in conflict.mappings:
                others = conflict.mappings - {mapping}
                conflict = self._find_clash(node, others.__contains__) or conflict
        return conflict

    def _find_clash(self, start: int, usable: Callable[[int], bool]) -> Conflict | None:
        """Climb from `start`, through as few mappings as possible, to two disjoint classes."""
        theory, turn = self._theory, count()
        needed: dict[int, frozenset[int]] = {}
        grouped: list[int] = []
        queue: list[tuple[int, int, int, frozenset[int]]] = [(0, next(turn), start, frozenset())]
        while queue:
            *_, node, used = heappop(queue)
            if node in needed:
                continue
            needed[node] = used
            if node in theory.groups:
                if rivals := [other for other in grouped if theory.are_disjoint(node, other)]:
                    rival = min(rivals, key=lambda rival: (len(used | needed[rival]), rival))
                    return Conflict(start, (rival, node), used | needed[rival])
                grouped.append(node)
            steps = [(parent, used) for parent in theory.parents.get(node, ())]
            for mapping in filter(usable, self._mappings_at.get(node, ())):
                above = (parent for child, parent in self._edges[mapping] if child == node)
                steps += [(parent, used | {mapping}) for parent in above]
            for i in theory.by_operand.get(node, ()):
                if all(operand in needed for operand in i.operands):
                    steps.append((i.subject, used.union(*(needed[o] for o in i.operands))))
            for parent, through in steps:
                if parent not in needed:
                    heappush(queue, (len(through), next(turn), parent, through))
        return None


def _ranks(nodes: Iterable[int], parents: Links) -> dict[int, int]:
    """Numbers the nodes and their ancestors, each after its parents as far as cycles allow."""
    ranks: dict[int, int] = {}
    pending = [(node, False) for node in nodes]
    seen = set()
    while pending:
        node, is_ready = pending.pop()
        if is_ready:
            ranks[node] = len(ranks)
        elif node not in seen:
            seen.add(node)
            pending.append((node, True))
            pending += [(parent, False) for parent in parents.get(node, ())]
    return ranks
