import pytest

from conformance.fuzz.cases import GENERATORS, faults, generate


@pytest.mark.parametrize("name", GENERATORS)
def test_a_quick_slice_of_random_cases_agrees(name):
    found = {seed: faults(generate(name, seed)) for seed in range(15)}
    assert not {seed: texts for seed, texts in found.items() if texts}
