import numpy as np
import pandas as pd

from conformance.harness.case import Case, Departure
from conformance.harness.data import shared_data


def read(text, more="", reader="read.csv", **options):
    """Make a case that reads `text`, with `more` arguments."""
    code = f"{reader}(text = TEXT{', ' * bool(more)}{more})"
    return Case(*(side.replace("TEXT", repr(text)) for side in (code, Case(code).port)), **options)


def saved(name, reader="read.csv", more="", **how):
    """Make a case that reads a data set as pandas saves it."""
    text = shared_data()[name].to_csv(na_rep="NA", lineterminator="\n", **how)
    return Case(f"{reader}(text = x{more})", data={"x": text})


def gives(reason, text, expected, more=""):
    def check(r, python):
        assert python.result.to_dict("list") == expected
        assert r.error or r.printed != python.printed

    return read(text, more, departure=Departure(reason, check))


def stops(text, words):
    def check(r, python):
        assert r.error is None
        assert words in python.error

    reason = (
        "A file that R misreads in silence (another separator or decimal mark, a title, a "
        "missing or repeated header, a row with a field too many) is refused, with the fix."
    )
    return read(text, departure=Departure(reason, check))


def _correctly_rounded(r, python):
    assert python.result.x.tolist() == NUMBERS.tolist()
    off = np.abs(r.value.items[0].array - NUMBERS) / np.spacing(np.abs(NUMBERS))
    assert off.max() == 1


NUMBERS = np.random.default_rng(0).normal(size=50_000).round(12)
MIXED = 'id,a b,kind,ok\n7,1.5,b,T\n05,,"",F\n3,NA,A,\n4,-2e3,NA,TRUE'
LABELLED = "a,b\nr1,1,2\nr2,3,4"
BLANKS = "Rows and unnamed columns that hold nothing, which spreadsheets leave behind, are dropped."

CASES = [
    saved("iris", more=", stringsAsFactors = TRUE", index=False),
    saved("iris", "read.csv2", sep=";", decimal=",", index=False),
    saved("USArrests", more=", row.names = 1"),
    saved("mtcars"),
    saved("holes", more=", header = FALSE", header=False, index=False),
    saved("swiss", "read.table", sep=" ", index_label=False),
    saved("Zoo", "read.table", ", header = TRUE, sep = '\\t'", sep="\t", index=False),
    *(
        read(MIXED, more)
        for more in (
            "",
            "header = FALSE",
            "stringsAsFactors = TRUE",
            "stringsAsFactor = TRUE, check.names = FALSE",
            "as.is = FALSE",
            "as.is = 'kind'",
            "as.is = 1, tryLogical = FALSE",
            "row.names = 1",
            "row.names = 'id'",
            "row.names = c('p', 'q', 'r', 's')",
            "col.names = c('w', 'x', 'y', 'if')",
            "col.names = c('v', 'w', 'x', 'y', 'z')",
            "na.strings = c('', 'b', '7')",
            "nrows = 2",
            "nrows = 0",
            "skip = 2, header = FALSE",
            "colClasses = 'character'",
            "colClasses = c('factor', 'numeric', 'NULL', 'logical')",
            "colClasses = c(id = 'character', nope = 'factor')",
            "quote = ''",
            "comment.char = 'T'",
        )
    ),
    *(read(LABELLED, more) for more in ("", "row.names = NULL", "row.names = 2")),
    *map(
        read,
        [
            "a,b,c,d\nNone,null,N/A,NA\n1,2,3,4",
            "a,b,c,d,e\ntrue,True,T,TRUE,t\nfalse,False,FALSE,false,f",
            "a,b,c,d,e,f,g\n0x1A,1d2,inf,Infinity,NaN,1L,+1\n1,1D2,-Inf,iNf,1,2,-0",
            "a,b,c,d,e,f,g,h\n1,1,1,1,1,1,1,1\n1e,1.,.5,-,1e+,1_0,2147483648,1e400",
            "a,b\n12345678901234567890,9007199254740993\n1,2",
            'a b,a.b, c ,,1x,NA," d",a.b,ส่วนสูง\n1,2,3,4,5,6,7,8,9',
            'a,b\nx "y" z,2\n "p,q",4\n"a""b",1\n"a\nb","1"\nO\'Neil #1,3',
            "a,b,c\n1,x\n2,y,z",
            "a,b\n01,1,2\n02,3,4",
            "\n\na,b\n\n1, x \n\n2,\n",
            "a,b",
            "a\n1\n2",
            "full name\nAda King\nAlan Kay",
            "country,2019,2020\nLaos,1.5,2\nPeru,3,4",
            "0,1,2\n0.5,0.1,0.2",
            "grade,n\nabsent,1\n2,2\n3,4",
            'version,x\n"1,2",0.5\n3,1',
            "a,b\nx;y,1\nz,2",
        ],
    ),
    read('a,b\n 10 , x y \n2," z "', "strip.white = TRUE"),
    read("a,b\n1,2\n\n,\n3,4", "blank.lines.skip = FALSE"),
    read("a,b\n-99,x\n-99.0,\n1,NA", "na.strings = '-99'"),
    read("Weight, kg\n1,5\n2,25", reader="read.csv2"),
    read("a;b\n1,5;1.5\n2;2", reader="read.csv2"),
    read("place\tlat,lon\nx\t1,2", "sep = '\\t', colClasses = 'character'"),
    read(
        "a b\n'x y'  2 # it's\n# z\n\t\"p\\\"q\" 4\nO'Neil 3\n'' 1",
        "header = TRUE",
        reader="read.table",
    ),
    read("tea\nmilk,eggs,jam\ntea,jam\nmilk,eggs,tea\njam", "header = FALSE"),
    read("\ta\tb\nr1\t1\t2\nr2\t3\t4", reader="read.table"),
    read("1 2 3\n4 5\n6", "fill = TRUE", reader="read.table"),
    read("a b\n1 2\n3 4", reader="read.table", our_warnings=("header=True",)),
    *(
        read(text, more, refused=True)
        for text, more in [
            ("", ""),
            ("a,b\n1,2,3,4", ""),
            ("a,b\n1,1,2\n1,3,4", ""),
            ("a,b\nNA,2\n1,3", "row.names = 1"),
            (MIXED, "row.names = 7"),
            (MIXED, "row.names = c('p', 'q')"),
            (MIXED, "colClasses = c(kind = 'numeric')"),
            (MIXED, "sep = ',,'"),
            ("1,2\n3,4", "header = FALSE, col.names = 'x'"),
            ("1,2\n3", "header = FALSE, fill = FALSE"),
        ]
    ),
    gives(BLANKS, "a,b\n1,2\n,\n  \n3,4", {"a": [1, 3], "b": [2, 4]}),
    gives(BLANKS, "a,b,,\n1,2,,", {"a": [1], "b": [2]}),
    gives(
        "A separator at the end of every row is ignored, where R shifts the columns by one.",
        "a,b\n1,2,\n3,4,",
        {"a": [1, 3], "b": [2, 4]},
    ),
    gives(
        "Blanks around NA, T or F do not turn a column of numbers or logicals into text.",
        "a, b\n1, T\n2, F",
        {"a": [1, 2], "b": [True, False]},
    ),
    gives(
        'A quote within a word, as in 5" nail, is text, where R joins the rows that follow.',
        'a,b\n5" nail,1\n6" nail,2',
        {"a": ['5" nail', '6" nail'], "b": [1, 2]},
    ),
    stops("a;b\n1;2", "sep=';'"),
    stops('a,b\n"1,5",2', 'dec=","'),
    stops("Survey,,\na,b,c\n1,2,3", "skip=1"),
    stops("5.1,3.5\n4.9,3.0", "header=False"),
    stops("a,b\n1,2\n1,2\n1,2\n1,2\n1,2\n1,2,3", "line 7"),
    Case(
        "read.csv(text = x)",
        data={"x": pd.DataFrame({"x": NUMBERS}).to_csv(index=False)},
        printed=False,
        departure=Departure(
            "Numbers in files are correctly rounded, where R's last bit is off for about 2 in "
            "10,000.",
            _correctly_rounded,
        ),
    ),
]
