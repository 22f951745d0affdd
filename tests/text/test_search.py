import numpy as np
import torch
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_array
from torch.nn.functional import normalize

from suture.text.encoder import encode, unit
from suture.text.grouping import word_groups
from suture.text.projection import word_vectors
from suture.text.search import NO_GROUP, Groups, Index, nearest


def points(count, seed):
    return normalize(torch.randn(count, 24, generator=torch.Generator().manual_seed(seed)))


@given(st.integers(1, 9000), st.integers(1, 8))
def test_search_agrees_with_sorting_the_whole_matrix(size, k):
    queries, keys = points(5, 0), points(size, 1)
    scores, rows = nearest(queries, keys, k)
    whole = (queries @ keys.T).numpy()
    np.testing.assert_allclose(scores, -np.sort(-whole)[:, :k], atol=1e-6)
    np.testing.assert_allclose(np.take_along_axis(whole, rows, 1), scores, atol=1e-6)


def test_the_index_finds_the_key_that_each_query_was_made_from_and_no_key_twice():
    keys = points(8000, 1)
    _, rows = Index(keys.numpy()).nearest(normalize(keys[:500] + 0.4 * points(500, 2)), 6)
    assert (rows[:, 0] == np.arange(500)).mean() > 0.99
    assert all(len(set(row)) == 6 for row in rows)


@given(st.integers(0, 99), st.integers(1, 60))
def test_a_search_in_groups_is_exact_among_the_keys_that_share_one(seed, size):
    rng = np.random.default_rng(seed)
    queries, keys = points(20, seed).numpy(), points(size, seed + 1).numpy()
    probes, groups = (
        np.array([rng.choice(np.arange(NO_GROUP, 7), 2, replace=False) for _ in part])
        for part in (queries, keys)
    )
    shares = [[bool({*p} & {*g} - {NO_GROUP}) for g in groups] for p in probes]
    whole = np.pad(np.where(shares, queries @ keys.T, -np.inf), (0, 3), constant_values=-np.inf)
    scores, _ = Groups(keys, groups).nearest(queries, probes, 3)
    np.testing.assert_allclose(scores, -np.sort(-whole[:20])[:, :3], atol=1e-6)


def test_names_are_found_by_groups_of_words_though_each_word_is_a_synonym():
    rng, size = np.random.default_rng(0), 5000
    meanings = unit(rng.standard_normal((800, 64), np.float32)) * rng.uniform(0.5, 1, (800, 1))
    synonyms = meanings + 0.02 * rng.standard_normal(meanings.shape)
    vectors = np.concatenate([meanings, synonyms]).astype(np.float32)
    words = rng.integers(800, size=(size, 4))
    places = np.repeat(np.arange(2 * size), 4), np.concatenate([words, words + 800]).ravel()
    counts = csr_array((np.ones(8 * size, np.float32), places))
    keys, queries = np.split(encode(counts, vectors), 2)
    groups, probes = np.split(word_groups(counts, vectors, np.vstack([keys, queries])), 2)
    search = Groups(keys, groups)
    assert (search.nearest(queries, probes, 1)[1][:, 0] == np.arange(size)).mean() > 0.98
    assert max(map(len, search.members.values())) < size / 5


def test_projections_follow_spelling_and_not_the_vocabulary():
    vectors = word_vectors(["vertebra", "vertebral", "kidney"], 256, 0)
    assert vectors[0] @ vectors[1] > 0.35 > abs(vectors[0] @ vectors[2])
    np.testing.assert_array_equal(word_vectors(["kidney"], 256, 0)[0], vectors[2])
