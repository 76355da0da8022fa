import numpy as np
import pandas as pd

from conformance.harness.case import Case, Departure
from conformance.harness.data import shared_data
from rparity.verify.compare import BITS


def read(text, more="", reader="read.csv", **options):
    """Make a case that reads `text`, with `more` arguments."""
    code = f"{reader}(text = TEXT{', ' * bool(more)}{more})"
    return Case(*(side.replace("TEXT", repr(text)) for side in (code, Case(code).port)), **options)


def saved(name, reader="read.csv", more="", **how):
    """Make a case that reads a data set as pandas saves it."""
    text = shared_data()[name].to_csv(na_rep="NA", lineterminator="\n", **how)
    return Case(f"{reader}(text = x{more})", data={"x": text})


def cleans(text, expected, words):
    """Make a case of a file that R ruins or cannot read."""

    def check(r, python):
        assert python.result.to_dict("list") == expected
        assert r.error or r.printed != python.printed
        assert words in python.warnings[0]

    reason = (
        "A file that R ruins (another separator, a title or `sep=` line above the header, a "
        "separator after every row, a stray quote) reads as the clean one, and a warning says how."
    )
    return read(text, departure=Departure(reason, check))


def warns(text, *words, more=""):
    """Make a case of a frame that is R's, but looks unintended."""
    return read(text, more, our_warnings=words)


def _names_the_line(r, python):
    assert r.value.items[0].array.tolist()[-2:] == [1, 3]
    assert "line 7" in python.error


def _nearest(r, python):
    assert python.result.x.tolist() == TINY.tolist()
    assert np.allclose(r.value.items[0].array, TINY, rtol=5e-16, atol=0)


NUMBERS = np.random.default_rng(0).normal(size=40_000)
TINY = NUMBERS[:200] * 1e-290
MIXED = 'id,a b,kind,ok\n7,1.5,b,T\n05,,"",F\n3,NA,A,\n4,-2e3,NA,TRUE'
LABELLED = "a,b\nr1,1,2\nr2,3,4"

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
            "a,b,c,d,e\ntrue,True,T,TRUE,t\nfalse,False,FALSE,false,f",
            "a,b,c,d,e,f,g\n0x1A,1d2,inf,Infinity,NaN,1L,+1\n1,1D2,-Inf,iNf,1,2,-0",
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
    saved("USArrests", "read.delim", sep="\t"),
    saved("USArrests", "read.delim2", ", row.names = 1", sep="\t", decimal=","),
    read("id,2010,2012,2011\na,2,3,4\nb,5,6,7"),
    read('a,b\nab"c d"e,1'),
    read("a,b\nr1,1,2\nr2,3\nr3,5,6"),
    read("drinks\ntea;milk\ntea;jam\nmilk;jam\njam;tea"),
    warns("a,b,c,\n1,2,9\n2,1,4\n3,5,1\n4,3,7", "no value in column 'X'"),
    warns("a,b,,\n1,2,,", "no value in columns 'X'"),
    warns("a,b\n1,2\n,\n  \n3,4", "no value on lines 3"),
    warns("a, b, c\n1, T, NA\n2, F, 3", "strip_white=True"),
    warns(MIXED, "na_strings='NA'", more="na.strings = c('', 'b', '7')"),
    warns("a,b,c,d\nNone,null,N/A,NA\n1,2,3,4", "na_strings="),
    warns("a,b,c,d,e,f,g,h\n1,1,1,1,1,1,1,1\n1e,1.,.5,-,1e+,1_0,2147483648,1e400", "'-'"),
    warns("a,b\n1,n/a\n2,3", "na_strings='n/a'"),
    warns('q,b\n"1,2",2\n"1,3",4', 'dec=","'),
    warns("id,h,w\n,cm,kg\na,1,2\nb,3,4", "looks like units"),
    warns("id,h,w\na,1,2\nb,3,4\nc", "looks like a note"),
    warns("5.1,3.5\n4.9,3.0", "header=False"),
    warns("a;b\n1;2", "pass sep=';'", more="sep = ','"),
    warns("a,b\nc\nd\ne\nf\ng,h,i,j,k\nl", "more than 2 fields", more="header = FALSE"),
    cleans("a,b\n1,2,\n3,4,", {"a": [1, 3], "b": [2, 4]}, "more separators"),
    cleans('a,b\n5" nail,1\n6" nail,2', {"a": ['5" nail', '6" nail'], "b": [1, 2]}, "line 2"),
    cleans("a;b\n1,5;2", {"a": [1.5], "b": [2]}, "sep=';'"),
    cleans("sep=;\na;b\n1;2", {"a": [1], "b": [2]}, "skip=1"),
    cleans("Survey,,\na,b,c\n1,2,3", {"a": [1], "b": [2], "c": [3]}, "skip=1"),
    read(
        "a,b\n1,2\n1,2\n1,2\n1,2\n1,2\n1,2,3",
        departure=Departure(
            "A row with more fields than the header is refused with its line, where R shifts the "
            "columns or starts a new row.",
            _names_the_line,
        ),
    ),
    *(
        Case(
            "read.csv(text = x)$x",
            "read_csv(text=x).x.to_numpy()",
            data={"x": "\n".join(["x", *map(style.format, NUMBERS * size)])},
            rules=BITS,
            printed=False,
        )
        for style, size in [("{:.12f}", 1), ("{:.17g}", 1), ("{:.10E}", 1e25), ("{:.20e}", 1e-90)]
    ),
    Case(
        "read.csv(text = x)",
        data={"x": pd.DataFrame({"x": TINY}).to_csv(index=False)},
        printed=False,
        departure=Departure(
            "In files, numbers beyond about 1e-220 and 1e220 are correctly rounded, where R's last "
            "bit is sometimes off. All others have R's bits.",
            _nearest,
        ),
    ),
]
