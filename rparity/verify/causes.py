"""The causes of a difference that the report can name."""

from typing import NamedTuple


class Cause(NamedTuple):
    found: str
    fix: str


# These are proven: undoing one makes the whole value agree. The keys are the words of `--allow`.
ALLOWANCES = {
    "signs": Cause(
        "columns with flipped signs. The sign of a component is free, so both are equally valid",
        "negate those columns, in the loadings and the scores alike",
    ),
    "labels": Cause(
        "the same partition under other cluster numbers",
        "rparity's function, after the same set_seed, numbers the clusters as R does",
    ),
    "ties": Cause(
        "tied merges, taken in another order. Each merge joins a closest pair of clusters, so the "
        "port's answer is as valid as R's",
        "rparity's hclust breaks ties as R does",
    ),
    "origin": Cause("counting from 0 where R counts from 1", "add 1"),
    "divisor": Cause(
        "the divisor n on one side and n - 1 on the other",
        "R's sd, var, cov, scale and prcomp divide by n - 1 (ddof=1), and princomp by n",
    ),
    "squares": Cause(
        "squares on one side: a variance for a standard deviation, or squared distances",
        "take the square root of the larger side's values",
    ),
    "percent": Cause(
        "percentages on one side and proportions on the other", "multiply or divide by 100"
    ),
    "transposed": Cause("a transposed matrix", "use .T"),
    "order": Cause("the same named rows or columns in another order", "sort them as R does"),
    "names": Cause("the same values under other names", "rename them"),
}

# These explain a difference, and are no words of `--allow`.
EXPLANATIONS = {
    "shuffled": Cause(
        "the same values in another order, with no names to show which belongs where",
        "keep R's order, or keep the names",
    ),
    "negated": Cause(
        "values with the opposite sign. They are not loadings, scores or a map, so their signs "
        "have a meaning",
        "look for a minus sign, or a subtraction in the wrong order",
    ),
    "recoded": Cause(
        "the same groups under other numbers. R did not compute them from a clustering, so the "
        "numbers have a meaning",
        "use R's numbers",
    ),
    "square": Cause(
        "the tree was built from the rows of a square distance matrix, as if they were data",
        "give linkage the condensed distances: pdist(x), or squareform(d)",
    ),
    "optimum": Cause(
        "another local optimum of k-means: the same data and k, from other starting centres",
        "use rparity's kmeans after the same set_seed, or many more starts on both sides",
    ),
    "start": Cause(
        "another partition into as many clusters. k-means may have stopped at another local "
        "optimum, or have had other data",
        "use rparity's kmeans after the same set_seed, or many more starts on both sides",
    ),
    "renamed": Cause("the right value under another name", "use R's name"),
    "unseeded": Cause(
        "R used random numbers with no set.seed before them, so no port can match",
        "call set.seed in R, and set_seed with the same number in the port",
    ),
    "version": Cause(
        "this R is known to differ from the one that rparity follows", "record with R 4.5"
    ),
}

CAUSES = ALLOWANCES | EXPLANATIONS
