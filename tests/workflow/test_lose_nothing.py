"""Drives a folder through random sequences of what users do to it, through the real command.

After every step no file of the user's has changed, every decision is applied or reported, and
the last good result can still be had. SUTURE_SEEDS=100 tries more sequences.
"""

import os
import random
import signal
from pathlib import Path

import pytest

from cluster.support import rows, suture_here
from suture.core.job import tell
from suture.workflow import narrator

SEEDS, STEPS = int(os.environ.get("SUTURE_SEEDS", "3")), 18
ORGANS = ["heart", "lung", "liver", "kidney", "spleen", "thymus", "larynx", "retina"]
HEADER = "subject_id\tpredicate_id\tpredicate_modifier\tobject_id\n"
# Files that a run would write, if they were not the user's.
CONTESTED = [
    "report.html.stale",
    "repairs.tsv",
    "logs/report.log",
    "results/report.html",
    "results/match/exact/reviewed.sssom.tsv",
]


def release(prefix, organs):
    terms = [f"[Term]\nid: {prefix}:{ORGANS.index(name)}\nname: {name}\n" for name in organs]
    return "\n".join(["format-version: 1.2\n", *terms])


def pairs(path):
    return {(row["subject_id"], row["object_id"]) for row in rows(path)}


class Curator:
    def __init__(self, home, chance, monkeypatch):
        self.chance, self.monkeypatch = chance, monkeypatch
        self.out, self.source, self.target = home / "out", home / "a.obo", home / "b.obo"
        # What the user's files hold, and what to put back to mend each broken one.
        self.own, self.broken = {}, {}
        self.decision_files = [home / "anna.tsv", self.out / "ben.tsv"]
        self.undecided = chance.sample(range(len(ORGANS)), len(ORGANS))
        # The decisions files that the folder's config names.
        self.given = []
        self.good_bytes = self.good_pairs = self.good_release = None
        self.save(self.target, release("B", ORGANS))
        self.replace_an_input()
        for path in self.decision_files:
            self.save(path, HEADER)

    def save(self, path, text):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.unlink(missing_ok=True)
        self.own.pop(path, None)
        if text is not None:
            path.write_text(text)
            self.own[path] = text

    def match(self):
        given = self.chance.sample(self.decision_files, self.chance.randint(1, 2))
        self.command(self.matching(given), given)

    def match_without_the_option(self):
        self.command(self.matching([]), self.given)

    def match_with_a_result_as_decisions(self):
        result = self.out / self.chance.choice(["", "results/match/exact"]) / "reviewed.sssom.tsv"
        if result.exists() and result not in self.broken:
            link = self.source.with_name("link.tsv")
            link.unlink(missing_ok=True)
            self.chance.choice([link.symlink_to, link.hardlink_to])(result)
            before = result.read_text()
            assert self.command(self.matching([link]), [link], may_fail=True) in (0, 1)
            assert result.read_text() == before
            # So that the link stays good wherever the folder goes.
            if self.given == [link]:
                self.own[result] = before
                self.save(link, before)

    def match_with_a_mistyped_name(self):
        assert self.command(self.matching([self.out / "bne.tsv"]), [], may_fail=True) == 1

    def update(self):
        if (self.out / "match.yaml").exists():
            self.command([self.chance.choice(["update", "run"]), self.out], self.given)

    def interrupt(self):
        steps_left = self.chance.randint(1, 4)

        def interrupting(line):
            nonlocal steps_left
            tell(line)
            if not (steps_left := steps_left - 1):
                os.kill(os.getpid(), signal.SIGINT)

        self.decide()
        with self.monkeypatch.context() as patch:
            patch.setattr(narrator, "tell", interrupting)
            self.command(self.matching(self.decision_files), self.decision_files, may_fail=True)

    def decide(self):
        path = self.chance.choice(self.decision_files)
        if self.undecided and path not in self.broken:
            number = self.undecided.pop()
            self.save(path, self.own[path] + f"A:{number}\tskos:exactMatch\tNot\tB:{number}\n")

    def replace_an_input(self):
        self.broken.pop(self.source, None)
        self.save(self.source, release("A", self.chance.sample(ORGANS, 6)))

    def break_an_input(self):
        path = self.chance.choice([self.source, self.source, *self.decision_files])
        self.broken.setdefault(path, self.own.get(path))
        self.save(path, self.chance.choice([None, "<html><body>Not found</body></html>"]))

    def put_a_file_in_the_way(self):
        path = self.out / self.chance.choice(CONTESTED)
        # A log is no place for edits, and a stale file may be the last good result.
        if not path.exists() or (path.suffix in (".html", ".tsv") and path not in self.own):
            self.broken[path] = None
            self.save(path, "mine")

    def mend(self):
        while self.broken:
            self.save(*self.broken.popitem())

    def move(self):
        old, self.out = self.out, self.out.rename(self.out.with_name(self.out.name + "+"))

        def moved(path):
            return self.out / path.relative_to(old) if old in path.parents else path

        self.own = {moved(path): text for path, text in self.own.items()}
        self.broken = {moved(path): text for path, text in self.broken.items()}
        self.given = [*map(moved, self.given)]
        self.decision_files = [*map(moved, self.decision_files)]

    def matching(self, given):
        words = ["match", self.source, self.target, "--out", self.out, "--method", "exact"]
        return words + [word for path in given for word in ("--decisions", path)]

    def command(self, words, given, may_fail=False):
        config = self.out / "match.yaml"
        before = config.exists() and config.read_text()
        status = suture_here(*words).returncode
        assert status == 0 or may_fail or self.broken
        if status == 0 or before != (config.exists() and config.read_text()):
            self.given = [*given]
        if status == 0:
            self.check_result()
        return status

    def check_result(self):
        run = self.out / "results/match/exact"
        rejected = set().union(*map(pairs, self.given))
        assert rejected == pairs(run / "decisions_report.tsv")
        now, text = pairs(self.out / "mappings.sssom.tsv"), self.own[self.source]
        present = {(f"A:{n}", f"B:{n}") for n in range(len(ORGANS)) if f"A:{n}" in text}
        assert now == present - rejected
        if self.good_release not in (None, text):
            changes = rows(self.out / "changes.tsv")
            added = {row["subject_label"] for row in changes if row["change"] == "added"}
            assert added == {ORGANS[int(subject[2:])] for subject, _ in now - self.good_pairs}
            assert len(changes) == len(now ^ self.good_pairs)
        self.good_bytes = (self.out / "mappings.sssom.tsv").read_bytes()
        self.good_pairs, self.good_release = now, text

    def check_nothing_is_lost(self):
        assert {path: path.read_text() for path in self.own} == self.own
        if self.good_bytes:
            assert self.good_bytes in map(Path.read_bytes, self.out.glob("mappings.sssom.tsv*"))
            # Nor does a project folder, which has no copies at its top, lose it.
            assert self.good_bytes in map(Path.read_bytes, self.out.glob("*/**/mappings.sssom.tsv"))


WEIGHTS = {
    Curator.match: 2,
    Curator.match_without_the_option: 2,
    Curator.update: 4,
    Curator.decide: 2,
    Curator.replace_an_input: 3,
    Curator.break_an_input: 2,
    Curator.mend: 2,
    Curator.interrupt: 2,
    Curator.move: 1,
    Curator.put_a_file_in_the_way: 1,
    Curator.match_with_a_result_as_decisions: 1,
    Curator.match_with_a_mistyped_name: 1,
}


@pytest.mark.parametrize("seed", range(SEEDS))
def test_no_sequence_of_steps_loses_anything(tmp_path, monkeypatch, seed):
    chance = random.Random(seed)
    curator = Curator(tmp_path, chance, monkeypatch)
    steps = chance.choices([*WEIGHTS], [*WEIGHTS.values()], k=STEPS)
    for step in (Curator.match, *steps, Curator.mend, Curator.update):
        print("step:", step.__name__)
        step(curator)
        curator.check_nothing_is_lost()
