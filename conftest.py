import os
import signal
import sys

import pytest

os.environ["MPLBACKEND"] = "Agg"
# A shell starts a background job with Ctrl-C ignored, and the tests of Ctrl-C would never end.
signal.signal(signal.SIGINT, signal.default_int_handler)
_PLAIN_SECONDS = 0.3


@pytest.fixture(autouse=True)
def _fresh_graphics():
    yield
    if "matplotlib.pyplot" in sys.modules:
        from rparity.plots.graphics.settings import reset_graphics

        sys.modules["matplotlib.pyplot"].close("all")
        reset_graphics()


@pytest.fixture(autouse=True)
def _small_work_only_in_the_plain_tier(monkeypatch):
    """With ``RPARITY_KERNELS=plain``, leave the large cases to the run of the compiled tier."""
    if os.environ.get("RPARITY_KERNELS") != "plain":
        return
    from rparity.numerics import jit

    run, start = jit.Kernel.__call__, jit.Kernel.all_plain_seconds

    def run_if_small(kernel, *arguments):
        spent = jit.Kernel.all_plain_seconds - start
        if spent + jit.expected_seconds(arguments) > _PLAIN_SECONDS:
            pytest.skip("too large for the plain tier")
        return run(kernel, *arguments)

    monkeypatch.setattr(jit.Kernel, "__call__", run_if_small)
