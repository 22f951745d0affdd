import pytest
from hypothesis import given
from hypothesis import strategies as st

from suture.core.machine import usable_cores
from suture.core.threads import allowed_threads, beside, even_slices, in_threads


@given(st.integers(0, 5000), st.integers(1, 700))
def test_slices_cover_each_item_once_and_none_is_too_long(count, most):
    parts = [range(count)[part] for part in even_slices(count, most)]
    assert [item for part in parts for item in part] == [*range(count)]
    assert all(0 < len(part) <= most for part in parts)


@pytest.mark.parametrize(("given", "limited"), [("1", True), ("0", False), ("4,2", False)])
def test_the_jobs_threads_are_the_limit(monkeypatch, given, limited):
    monkeypatch.setenv("OMP_NUM_THREADS", given)
    assert allowed_threads() == (1 if limited else usable_cores())


def test_results_keep_their_order_and_errors_reach_the_caller():
    assert [*in_threads(abs, range(0, -50, -1))] == [*range(50)]
    with pytest.raises(ZeroDivisionError):
        [*in_threads(lambda number: 1 / number, [1, 0])]
    with pytest.raises(ZeroDivisionError):
        beside(lambda: 1, lambda: 1 / 0)
