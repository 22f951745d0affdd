import pandas as pd

from helpers import ROOT, run_workflow

EXAMPLE = ROOT / "resources/example"


def test_umls_and_a_training_file_seed_biohan(tmp_path):
    (tmp_path / "known.tsv").write_text(
        "subject_id\tpredicate_id\tobject_id\nXMOUSE:0102\tskos:exactMatch\thttps://example.org/human/H0057\n"
    )
    (tmp_path / "test.cands.tsv").write_text(
        "SrcEntity\tTgtEntity\tTgtCandidates\n"
        "XMOUSE:0142\thttps://example.org/human/H0017\t('https://example.org/human/H0057',)\n"
    )
    task = {
        "ranking": {"equivalence": "test.cands.tsv"},
        "source": "mouse",
        "target": "human",
        "reference": str(EXAMPLE / "reference.sssom.tsv"),
        "training": "known.tsv",
    }
    config = {
        "ontologies": {"mouse": str(EXAMPLE / "mouse.obo"), "human": str(EXAMPLE / "human.owl")},
        "tasks": {"pair": task},
        "methods": ["biohan", "ensemble", "w2v"],
        "umls": {"release": str(EXAMPLE / "umls")},
    }
    tables = ["results/biohan-table2.tsv", "results/biohan-table3.tsv"]
    more = ["ranking.tsv", "enriched/human.ttl", "pair/biohan/mappings.sssom.tsv"]
    run = run_workflow(tmp_path, *tables, *(f"results/{name}" for name in more), config=config)
    assert run.returncode == 0, run.stdout

    mappings = pd.read_csv(
        tmp_path / "results/pair/biohan/mappings.sssom.tsv", sep="\t", comment="#"
    )
    evidence = mappings.set_index(["subject_label", "object_label"])["comment"]
    assert evidence["patella", "Kneecap"] == "seed: a shared anchor"
    assert evidence["oviduct", "Fallopian_Tube"] == "seed: in the training file"
    assert evidence["heart", "Heart"] == "seed: a shared name"
    assert mappings["subject_id"].is_unique and mappings["object_id"].is_unique

    scores, sizes = (pd.read_csv(tmp_path / table, sep="\t") for table in tables)
    assert 0 < scores["unseeded_recall"].item() < scores["recall"].item()
    assert (sizes["names_augmented"] > sizes["names_stated"]).all()
    ranking = pd.read_csv(tmp_path / "results/ranking.tsv", sep="\t").set_index("method")["mrr"]
    assert ranking["biohan"] == ranking["ensemble"] == 1 and ranking["w2v"] in (0.5, 1)
    assert "Kneecap" in (tmp_path / "results/enriched/human.ttl").read_text()
    assert not list(tmp_path.glob("work/checkpoints/*/*"))
