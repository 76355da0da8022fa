"""``set_threads``: how many cores rparity may use."""

from rparity.numerics.threads import limit_threads
from rparity.values.arguments import as_count


def set_threads(n: int | None) -> None:
    """Limit the threads that rparity's own kernels use. Results never depend on it.

    Parameters
    ----------
    n : int or None
        The limit. None restores the default: the ``RPARITY_THREADS`` environment variable, or
        else every core that the process may use.

    Examples
    --------
    >>> set_threads(1)
    >>> set_threads(None)
    """
    limit_threads(None if n is None else as_count(n, "n", least=1))
