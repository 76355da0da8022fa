"""A seeded share of the mutation test. ``python -m conformance.harness.mutants`` runs all of it."""

from collections import Counter

from conformance.harness import mutants
from conformance.harness.right_ports import LIBRARY_PORTS, OWN_PORTS

QUICK = [right for right in OWN_PORTS if "find_k" not in right.name] + LIBRARY_PORTS[::6]


def test_no_slip_passes():
    found = Counter(outcome for right in QUICK for outcome in mutants.outcomes(right, share=3))
    assert set(found) <= {"caught", "allowed", "unchanged", "error"}, found
    assert found["caught"] > 40


def test_a_lax_comparer_would_be_noticed(monkeypatch):
    monkeypatch.setattr("rparity.verify.compare.Rules.slack", lambda rules, reference: 0.1)
    assert any("FALSE PASS" in outcome for outcome in mutants.outcomes(OWN_PORTS[0]))
