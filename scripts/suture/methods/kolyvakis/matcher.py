"""The paper's whole method in one process. The rules run the same steps, one a job."""

__lazy_modules__ = ["suture.methods.kolyvakis.online_lexicons"]

import pandas as pd

from suture.core.device import claim_device
from suture.methods.kolyvakis.autoencoder import codes_of
from suture.methods.kolyvakis.online_lexicons import harvest_online
from suture.methods.kolyvakis.outlier_detection import as_candidates, with_outliers
from suture.methods.kolyvakis.phrase_retrofitting import retrofit
from suture.methods.kolyvakis.preprocessing import Corpus, preprocess
from suture.methods.kolyvakis.semantic_lexicons import harvest_files, harvest_ontologies
from suture.methods.kolyvakis.sentence_vectors import unit_vectors
from suture.methods.kolyvakis.stable_marriage import contenders_of
from suture.methods.kolyvakis.variants import VARIANTS, lexicon_files
from suture.methods.kolyvakis.word_vectors import initial_vectors
from suture.methods.problem import Problem
from suture.text.transformer import model_named


def match(method: str, problem: Problem) -> pd.DataFrame:
    """The candidates of one of `VARIANTS`."""
    variant, own, seed = VARIANTS[method], problem.settings["kolyvakis"], problem.settings["seed"]
    corpus = _corpus(problem)
    word2vec = own["vectors"].get("word2vec")
    words = initial_vectors(
        corpus.words,
        own["vectors"],
        seed,
        problem.locate(word2vec) if word2vec else None,
        model_named(own["vectors"]["encoder"]),
        problem.text_vectors,
        problem.gpus,
    )
    with claim_device(problem.gpus) as device:
        if variant.model != "w2v":
            words = retrofit(variant.model, corpus, words, own[variant.model], seed, device)
        vectors = {"words": words}
        if variant.filtered or variant.space == "codes":
            vectors["codes"] = codes_of(corpus, words, own["dae"], seed, device)
    contenders = contenders_of(corpus.names, unit_vectors(corpus, vectors, variant.space))
    candidates = as_candidates(contenders, corpus.names)
    if variant.filtered:
        return with_outliers(candidates, vectors["codes"], own["t2"])
    return candidates


def _corpus(problem: Problem) -> Corpus:
    lexicons, terms = problem.settings["paraphrases"], problem.settings["kolyvakis"]["terms"]
    inputs = problem.source, problem.target, terms["synonyms"]
    found = [harvest_ontologies(*inputs, lexicons["synonyms"], problem.background, problem.known)]
    for name, specs in lexicon_files(lexicons).items():
        found.append(harvest_files(*inputs, name, [problem.locate(spec) for spec in specs]))
    for name in lexicons["online"]:
        answers = problem.cache / f"{name}.sqlite"
        found.append(harvest_online(*inputs, name, lexicons[name], answers))
    return preprocess(problem.source, problem.target, found, terms)
