import os
import re

import pandas as pd
import pytest

from helpers import run_workflow

NAMES = ["heart", "lung", "liver"]
COLUMNS = "subject_id\tpredicate_id\tpredicate_modifier\tobject_id\n"


def rules_run(result):
    assert result.returncode == 0, result.stdout
    return set(re.findall(r"^(?:local)?rule (\w+):", result.stdout, re.MULTILINE))


def test_decisions_and_references_rerun_only_what_follows_them(tmp_path):
    for prefix in "AB":
        terms = [f"[Term]\nid: {prefix}:{n}\nname: {name}\n" for n, name in enumerate(NAMES)]
        (tmp_path / f"{prefix}.obo").write_text("\n".join(["format-version: 1.2\n", *terms]))
    task = {"source": "a", "target": "b", "decisions": "my {own} decisions.tsv"}
    ontologies = {"a": "A.obo", "b": str(tmp_path / "B.obo")}
    config = {"ontologies": ontologies, "tasks": {"t": task}, "methods": ["exact"]}
    mappings = tmp_path / "results/t/exact/mappings.sssom.tsv"
    evaluation = tmp_path / "results/evaluation.tsv"
    targets = [str(path.relative_to(tmp_path)) for path in (mappings, evaluation)]

    first = run_workflow(tmp_path, *targets, config=config)
    assert "align" in rules_run(first)
    assert "my {own} decisions.tsv does not exist" in first.stdout
    assert mappings.read_text().count("skos:exactMatch") == 3
    assert str(tmp_path) not in mappings.read_text()
    assert pd.read_csv(evaluation, sep="\t")["f1"].empty

    (tmp_path / "reference.tsv").write_text(COLUMNS + "A:0\t=\t\tB:0\nA:1\t=\t\tB:1\n")
    task |= {"reference": "reference.tsv", "submissions": {"peer": "reference.tsv"}, "group": "g"}
    decisions = tmp_path / "my {own} decisions.tsv"
    for rejected, f1, also_run in ((2, 1.0, {"read_reference"}), (1, 0.5, set())):
        text = COLUMNS + f"A:{rejected}\tskos:exactMatch\tNot\tB:{rejected}\n"
        decisions.write_text(text)
        # A file moved here from the downloads folder is older than the results.
        os.utime(decisions, (1e9, 1e9))
        ran = rules_run(run_workflow(tmp_path, *targets, config=config))
        assert ran == {"align", "export", "evaluate", *also_run}
        scores = pd.read_csv(evaluation, sep="\t").query("protocol == 'oaei'")
        assert scores[["task", "method", "f1"]].to_numpy().tolist() == [
            [name, *result] for name in "tg" for result in (["exact", f1], ["peer", 1.0])
        ]
        assert decisions.read_text() == text


@pytest.mark.parametrize(
    ("role", "file"), [("reference", "alignment.rdf"), ("decisions", "reviewed.sssom.tsv")]
)
def test_a_task_cannot_be_given_a_file_that_it_writes(tmp_path, role, file):
    task = {"source": "a", "target": "a", role: f"results/t/ensemble/{file}"}
    (tmp_path / "results/t/ensemble").mkdir(parents=True)
    (tmp_path / "results/t/ensemble" / file).touch()
    (tmp_path / "a.obo").touch()
    result = run_workflow(tmp_path, config={"ontologies": {"a": "a.obo"}, "tasks": {"t": task}})
    assert result.returncode == 1
    assert f"{file} is an input" in result.stdout
