"""R's package utils."""

from rparity.translate.emit import rewriting, session
from rparity.translate.record import pure, special

RECORDS = [
    *pure(
        "read.table read.csv read.csv2 read.delim read.delim2",
        reads="file",
        rewrite=rewriting.text_in_place_of_file,
    ),
    *pure("write.table", visible=False, writes="file"),
    *pure(
        "write.csv write.csv2",
        visible=False,
        writes="file",
        ignores=("append", "col.names", "sep", "dec", "qmethod"),  # R too passes over these
    ),
    *pure("combn stack"),
    *pure(
        "str",
        visible=False,
        prints=True,
        ignores=("vec.len", "digits.d", "list.len", "strict.width", "width", "last.str"),
    ),
    *pure("head", "pandas: {x}.head({n})", "pandas: {x}.head(6)", only_in_r=()),
    *pure(
        "tail", "pandas: {x}.tail({n})", "pandas: {x}.tail(6)", only_in_r=("keepnums", "addrownums")
    ),
    *special("data", statement=session.data, emit=session.data_as_value, visible=False),
    *special(
        "install.packages update.packages ? help help.search example vignette citation View fix "
        "browseURL sessionInfo packageVersion installed.packages",
        statement=session.not_needed,
    ),
]
