import base64
import json
import zlib
from unittest.mock import patch

import numpy as np
import pandas as pd
from hypothesis import given
from hypothesis import strategies as st

from suture.review.blocks import pack


@given(st.lists(st.text('a"\\,\n\0\x7f</é😀\u2028', max_size=4)), st.lists(st.integers(-9, 2**40)))
def test_any_column_unpacks_as_it_was(texts, numbers):
    columns = {"texts": pd.Series(texts, dtype="str"), "numbers": np.array(numbers, np.int64)}
    with patch("suture.review.blocks.ROWS_AT_ONCE", 3):
        packed = pack({"columns": columns, "rows": [{"a": None}], "empty": {}})
    assert json.loads(zlib.decompress(base64.b64decode(packed))) == {
        "columns": {"texts": texts, "numbers": numbers},
        "rows": [{"a": None}],
        "empty": {},
    }
