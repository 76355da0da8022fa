"""psych's alpha."""

import numpy as np

from conformance.cases.discriminants import refuses_by_name
from conformance.cases.psych import questionnaire
from conformance.harness.case import Case, Departure
from conformance.harness.data import shared_data

MIXED = questionnaire(3, 80, 5, 1)
REAL = MIXED * np.sign(MIXED.corr().q1)
RATINGS = (REAL.round().clip(-2, 2) + 3) * 1.0
GIVEN = {
    "mixed": MIXED,
    "real": REAL,
    "ratings": RATINGS,
    "gaps": RATINGS.mask(np.random.default_rng(2).random(RATINGS.shape) < 0.05),
    "turned": RATINGS.assign(q2=6 - RATINGS.q2),
    "partly": RATINGS.assign(q1=REAL.q1, q4=RATINGS.q4 * 2, q5=RATINGS.q5 + 7),
    "one": REAL.assign(q3=RATINGS.q3),
    "wider": RATINGS.assign(q1=RATINGS.q1 * 3, q2=RATINGS.q2 + 50),
    "edge": RATINGS.assign(q1=RATINGS.q1 * 2.5),
    "pair": RATINGS.iloc[:, :2],
}
# psych warns at every call that it uses an outdated function of its own.
QUIETLY = (
    "withCallingHandlers(psych::{}, warning = function(w) "
    "if (grepl('deprecated', conditionMessage(w))) invokeRestart('muffleWarning'))"
)


def reliability(arguments, data=GIVEN, **options):
    call = f"alpha({arguments})"
    return Case(QUIETLY.format(call), Case(call).port, data, **options)


def counts_no_single_item(r, python):
    assert r.value.components["response.freq"].array[0, -1] > 0.9
    assert python.result.response_freq is None


CASES = [
    reliability(
        "x",
        {"x": shared_data()["mtcars"][["cyl", "disp", "hp"]]},
        departure=Departure(
            "Where only one item has a narrow range, `alpha` gives no `response_freq`. R's then "
            "counts nearly all answers as missing.",
            counts_no_single_item,
        ),
    ),
    *map(reliability, GIVEN),
    reliability("turned, check.keys = TRUE"),
    reliability("gaps, max = 5"),
    reliability("turned, warnings = FALSE"),
    reliability("turned, keys = 'q2'"),
    reliability("gaps, c(1, 1, -1, 1, 1), TRUE, 'Mood', 3"),
    reliability(
        "cor(real)",
        departure=Departure("`alpha` refuses a matrix of correlations.", refuses_by_name),
    ),
]
