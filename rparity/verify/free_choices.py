"""Where signs and cluster numbers are a free choice, and where they have a meaning.

A component may point either way, but a correlation may not. Clusters may swap their numbers, but
the answers to a survey may not. The values look alike, so this asks how R computed them.
"""

from rparity.verify.explanations import DECOMPOSITIONS
from rparity.verify.steps import Step
from rparity.verify.value import Value
from rparity.verify.verdicts import Note

CLUSTERINGS = frozenset(("kmeans", "cutree", "pam", "clara", "hcut", "fanny", "NbClust", "Mclust"))
ROTATIONS = (
    *("GPForth", "GPFoblq", "Varimax", "quartimax", "quartimin", "oblimin"),
    *("cfT", "cfQ", "geominT", "geominQ", "bentlerT", "bentlerQ", "infomaxT", "infomaxQ"),
)

_GIVE_AXES = (
    *DECOMPOSITIONS,
    *("fa", "La.svd", "qr", "cancor", "lda", "varimax", "promax", "clusplot", "fviz_cluster"),
    *("CA", "MCA", "MFA", "FAMD", "ca", "corresp", "dudi.pca", "kpca", "fastICA", "irlba"),
    *ROTATIONS,
    *("pcoa", "metaMDS", "mds", "smacofSym"),
)
_GIVE_CLUSTERS = (
    *CLUSTERINGS,
    *("dbscan", "hdbscan", "hkmeans", "eclust", "HCPC", "pamk", "cmeans", "specc", "kproto"),
    "kmeansruns",
    *("which.min", "which.max", "max.col"),  # the nearest centre, in a method that a lab writes out
)
_HOLD_SIZES = ("$sdev", "$values", "$d", "$eig", "$importance", "$uniquenesses", "dist")
_HOLD_CLUSTERS = ("$cluster", "$clustering", "$classification", "$unit.classif")
_GIVE_CODES = ("as.integer", "as.numeric", "unclass")  # the positions of a factor's levels


def fixed_in(step: Step, value: Value) -> set[str]:
    """Return those of signs, labels and origin that are no free choice in a step's value."""
    has_clusters = step.rests_on(*_GIVE_CLUSTERS) or any(
        earlier.verb in _HOLD_CLUSTERS for earlier in step.lineage()
    )
    is_free = {
        "signs": step.rests_on(*_GIVE_AXES) and step.verb not in _HOLD_SIZES,
        "labels": has_clusters,
        "origin": has_clusters or value.role == "positions" or step.rests_on(*_GIVE_CODES),
    }
    return {cause for cause, free in is_free.items() if not free}


def note_on_fixed(causes: tuple[str, ...], fixed: set[str], variable: str) -> Note:
    """Return what to say in place of causes that would call the port's choice equally valid."""
    kind = "negated" if "signs" in fixed.intersection(causes) else "recoded"
    return Note(kind, flag=f"--allow {variable}:{','.join(causes)}" if variable else "")
