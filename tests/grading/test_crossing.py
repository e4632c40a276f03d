import json

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

from splitlab.grading.crossing import Codec

KEYS = st.none() | st.booleans() | st.integers() | st.text() | st.binary() | st.fractions()
KINDS = st.sampled_from([bool, np.int32, np.int64, np.float32, float, "U3"])
ARRAYS = arrays.arrays(KINDS, arrays.array_shapes(min_dims=0, min_side=0, max_side=3))
PLAIN = st.recursive(
    KEYS | st.floats() | ARRAYS | ARRAYS.map(np.transpose) | st.builds(range, st.integers(0, 9)),
    lambda inner: st.lists(inner) | st.tuples(inner, inner) | st.dictionaries(KEYS, inner),
    max_leaves=8,
)


def crossed(value):
    return Codec().decode(json.loads(json.dumps(Codec().encode(value))))


@settings(derandomize=True, max_examples=150, deadline=None)
@given(PLAIN)
def test_plain_data_arrives_as_it_left(value):
    assert repr(crossed(value)) == repr(value)


def test_an_array_can_be_changed_and_a_scalar_stays_one():
    array, scalar = crossed((np.arange(3), np.float32(0.5)))
    array[0] = 7
    assert (array.tolist(), type(scalar)) == ([7, 1, 2], np.float32)
