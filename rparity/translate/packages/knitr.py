"""R's package knitr, and the others that only set up a document or a session."""

from rparity.translate.emit import rewriting, session
from rparity.translate.record import special

PACKAGES = {
    "knitr": [
        *special("kable", rewrite=rewriting.first_argument),
        *special("include_graphics knit_exit", statement=session.not_needed),
    ],
    "kableExtra": [
        *special(
            "kbl kable_styling kable_classic scroll_box kable_paper kable_minimal kable_classic_2 "
            "kable_material column_spec row_spec add_header_above",
            rewrite=rewriting.first_argument,
        )
    ],
    "DT": [*special("datatable", rewrite=rewriting.first_argument)],
    "rstudioapi": [
        *special("getActiveDocumentContext getSourceEditorContext", rewrite=session.this_file)
    ],
    "pander": [*special("pander", rewrite=rewriting.first_argument)],
    "pacman": [
        *special("p_load", statement=session.library),
        *special("p_unload", statement=session.not_needed),
    ],
    "devtools": [*special("install_github session_info", statement=session.not_needed)],
    "remotes": [*special("install_github", statement=session.not_needed)],
    "BiocManager": [*special("install", statement=session.not_needed)],
}
