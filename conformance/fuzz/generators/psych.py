from typing import Any

import numpy as np
import pandas as pd

import rparity
from conformance.cases.factor_labs import rotation, with_psych
from conformance.cases.psych import ROTATIONS, fitted, of_psych, parallel, questionnaire
from conformance.cases.reliability import reliability
from conformance.fuzz.draw import Draw
from conformance.harness.case import Case
from rparity.verify.compare import FACTANAL, ITERATION

SCORINGS = ["tenBerge", "Bartlett", "Thurstone"]


def answers(draw: Draw, factors: int) -> dict[str, Any]:
    """Return answers that hold so many factors: real numbers or ratings, at times with gaps."""
    p = draw.integer(max(4, 3 * factors), 4 * factors + 3)
    x = questionnaire(draw.seed, draw.integer(80, 300), p, factors)
    if draw.chance(0.5):
        x = x.round().clip(-2, 2)
    if draw.chance(0.15):
        x = x.mask(draw.rng.random(x.shape) < 0.02)
    return {"x": np.array(x) if draw.chance(0.2) else x}


def source(draw: Draw) -> str:
    correlations = "cor(x, use = 'complete')"
    return draw.choice(["x", "x", correlations, f"{correlations}, n.obs = 120"])


def principal(draw: Draw) -> Case:
    k = draw.integer(1, 4)
    more = draw.arguments(rotate=ROTATIONS, missing=[True], oblique__scores=[False])
    call = f"principal({source(draw)}, nfactors = {draw.integer(1, k + 1)}{more})"
    return fitted(call, data=answers(draw, k), rules=ITERATION)


def fa(draw: Draw) -> Case:
    k = draw.integer(1, 4)
    more = draw.arguments(rotate=ROTATIONS, fm=["pa", "ml", "uls", "wls", "gls"], scores=SCORINGS)
    call = f"fa({source(draw)}, nfactors = {k}{more})"
    return fitted(call, data=answers(draw, k), rules=FACTANAL)


def factor_scores(draw: Draw) -> Case:
    k = draw.integer(1, 4)
    more = draw.arguments(method=SCORINGS + ["Anderson"] * (k > 1), Grice=[True])
    call = f"factor.scores(x, principal(x, {k}, rotate = 'promax'){more})"
    return with_psych(call, answers(draw, k), printed=False)


def gparotation(draw: Draw) -> Case:
    k, function = draw.integer(2, 4), draw.choice(["Varimax", "quartimax", "oblimin", "GPFoblq"])
    loadings = np.array(rparity.principal(answers(draw, k)["x"], k, rotate="none").loadings)
    call = f"{function}(x{draw.arguments(normalize=[True])})"
    return rotation(call, {"x": loadings}, rules=FACTANAL)  # its Table ends with a log of noise


def fa_parallel(draw: Draw) -> Case:
    more = draw.arguments(fm=["pa", "ml"], fa=["fa", "pc"], SMC=[True], quant=[0.5], sim=[False])
    return parallel(f"x, n.iter = 3{more}", answers(draw, draw.integer(1, 3)))


def alpha(draw: Draw) -> Case:
    x = pd.DataFrame(answers(draw, draw.integer(1, 2))["x"]).add_prefix("item")
    x *= np.where(draw.rng.random(x.shape[1]) < 0.15, -1, 1)
    more = draw.arguments(check__keys=[True], cumulative=[True])
    return reliability(f"x{more}", {"x": x + 3})


def kmo(draw: Draw) -> Case:
    return fitted("KMO(x)", data=answers(draw, draw.integer(1, 4)))


def cortest_bartlett(draw: Draw) -> Case:
    given = draw.choice(["x", "cor(x, use = 'complete'), 70"])
    return of_psych(f"cortest.bartlett({given})", answers(draw, draw.integer(1, 4)))


GENERATORS = {
    "principal": principal,
    "fa": fa,
    "factor_scores": factor_scores,
    "GPArotation": gparotation,
    "fa_parallel": fa_parallel,
    "alpha": alpha,
    "KMO": kmo,
    "cortest_bartlett": cortest_bartlett,
}
