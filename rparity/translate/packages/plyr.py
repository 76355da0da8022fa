"""R's package plyr, which older labs use in place of dplyr."""

from rparity.translate.record import special
from rparity.translate.tidyverse import plyr_verbs

RECORDS = [
    *special("summarise summarize mutate arrange", emit=plyr_verbs.without_groups),
    *special("ddply", emit=plyr_verbs.ddply),
    *special("count", rewrite=plyr_verbs.count),
    *special("rename revalue", rewrite=plyr_verbs.rename),
]
