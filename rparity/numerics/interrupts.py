"""Keep a Ctrl-C that arrives while numba compiles or loads a kernel.

LLVM calls back into Python, and an exception that is raised there is printed and then lost.
"""

import signal
import threading
from functools import cache
from typing import Any, NoReturn


@cache
def keep_interrupts() -> None:
    """From now on, raise a Ctrl-C again once the compiler has finished."""
    from numba.core import event

    class Keeper(event.Listener):  # type: ignore[misc]
        depth, is_pending = 0, False

        def on_start(self, _: Any) -> None:
            if threading.current_thread() is threading.main_thread():
                self.depth += 1
                if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
                    signal.signal(signal.SIGINT, self.interrupt)

        def on_end(self, _: Any) -> None:
            if threading.current_thread() is not threading.main_thread():
                return
            self.depth = max(self.depth - 1, 0)
            if not self.depth and signal.getsignal(signal.SIGINT) == self.interrupt:
                signal.signal(signal.SIGINT, signal.default_int_handler)
                was_pending, self.is_pending = self.is_pending, False
                if was_pending:
                    raise KeyboardInterrupt

        def interrupt(self, *_: Any) -> NoReturn:
            self.is_pending = True
            raise KeyboardInterrupt

    event.register("numba:compiler_lock", Keeper())
