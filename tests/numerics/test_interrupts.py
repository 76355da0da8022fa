import signal
from contextlib import suppress

import pytest

from rparity.numerics.interrupts import keep_interrupts


def test_a_ctrl_c_that_the_compiler_swallows_is_raised_afterwards():
    lock = pytest.importorskip("numba.core.compiler_lock").global_compiler_lock
    keep_interrupts()
    with pytest.raises(KeyboardInterrupt), lock, lock, suppress(KeyboardInterrupt):
        signal.raise_signal(signal.SIGINT)
    assert signal.getsignal(signal.SIGINT) is signal.default_int_handler
    with lock:
        pass
