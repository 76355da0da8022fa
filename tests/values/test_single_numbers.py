import numpy as np
import pytest

from rparity.values import numbers


@pytest.mark.parametrize("scipen", [-3, 0, 4])
def test_one_number_is_written_as_a_vector_of_one_is(monkeypatch, scipen):
    monkeypatch.setitem(numbers.OPTIONS, "scipen", scipen)
    rng = np.random.default_rng(0)
    mantissas = [0, -0.0, 1, -1.5, 2.5, 0.1 + 0.2, 9.5, 9.96, -9.9995, 9.9999996]
    mantissas += rng.normal(size=4).tolist()
    for value in np.outer(mantissas, 10.0 ** np.array([-310, -100, *range(-6, 17)])).ravel():
        for digits, nsmall in ((1, 0), (3, 0), (3, 2), (7, 0), (15, 0), (17, 0)):
            expected = numbers.format_numbers([value], digits, nsmall)
            assert [numbers.format_number(value, digits, nsmall)] == expected
