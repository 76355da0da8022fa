import bz2
import gzip
import io
import lzma
import re

import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

from rparity import RWarning, read_csv, read_csv2, read_table

pytestmark = pytest.mark.filterwarnings("error")

ROWS = ["name,height,weight,tame", "Zoë,1.5,1200,T", "Bob,2.25,35,F", "Cy,-3,NA,T", "Di,4.5,7,T"]
TEXT = "\n".join(ROWS) + "\n"
CLEAN = pd.DataFrame(
    {
        "name": ["Zoë", "Bob", "Cy", "Di"],
        "height": [1.5, 2.25, -3, 4.5],
        "weight": [1200, 35, np.nan, 7],
        "tame": [True, False, True, True],
    }
)
EUROPEAN = TEXT.replace(",", ";").replace(".", ",")


def read(content, reader=read_csv, **options):
    return reader(io.BytesIO(content.encode() if isinstance(content, str) else content), **options)


@pytest.mark.parametrize(
    "content",
    [
        TEXT,
        TEXT.rstrip(),
        "\ufeff" + TEXT,
        TEXT + "\x1a",
        TEXT.replace("\n", "\r\n"),
        TEXT.replace("\n", "\r"),
        TEXT.replace("\n", "\r\r\n"),
        "\n \n" + TEXT.replace("\n", "\n\n"),
        ",,,\n" + TEXT.replace("\n", "\n,,,\n"),
        TEXT.replace("\n", ",,\n"),
        "\n".join(f",{row}" for row in ROWS),
        ROWS[0] + "\n" + ",\n".join([*ROWS[1:], ""]),
        TEXT.replace(",", ", "),
        re.sub(r"([^,\n]+)", r'"\1"', TEXT),
        TEXT.replace("NA", ""),
        TEXT.replace("1200", "1.2E+03"),
    ],
)
def test_a_file_as_people_save_it_gives_the_clean_frame(content):
    assert_frame_equal(read(content), CLEAN)


@pytest.mark.parametrize(
    ("content", "cause", "fix"),
    [
        (TEXT.replace(",", ";"), "semicolons: pass sep=';'", {"sep": ";"}),
        (EUROPEAN, "semicolons.*read_csv2", {"sep": ";", "dec": ","}),
        (TEXT.replace(",", "\t"), "tabs: pass sep", {"sep": "\t"}),
        (TEXT.replace(",", "|"), "bars: pass sep", {"sep": "|"}),
        (TEXT.replace(",", "  ").replace("NA", "NA "), 'spaces: pass sep=""', {"sep": ""}),
        (re.sub(r"(\d)\.(\d+)", r'"\1,\2"', TEXT), "'1,5' on line 2.*dec=\",\"", {"dec": ","}),
        ("Pets\n" + TEXT, "line 2.*skip=1", {"skip": 1}),
        ("Pets,,,\n,,,\n" + TEXT, "line 3.*skip=2", {"skip": 2}),
        ("Pets, March, 2020\n" + TEXT, "line 2.*skip=1", {"skip": 1}),
        ("By:,Ann\nYear:,2020\n\n" + TEXT, "line 4.*skip=3", {"skip": 3}),
        ("The pets of March\n" + TEXT, "line 2.*skip=1", {"skip": 1}),
        ("sep=,\n" + TEXT, "line 2.*skip=1", {"skip": 1}),
        (TEXT + "\nSource: the vet\n", "line 7.*nrows", {"nrows": 4}),
        (TEXT + "Total,5.25,1242,\n", "line 6.*nrows=4", {"nrows": 4}),
        (TEXT + TEXT, "line 6 repeats the header.*nrows", {"nrows": 4}),
        ("\n".join(ROWS[1:]), "header=False", {"header": False, "col_names": list(CLEAN)}),
        (TEXT.encode("cp1252"), "line 2.*fileEncoding", {"fileEncoding": "CP1252"}),
        (TEXT.encode("utf-16"), "line 1.*fileEncoding", {"fileEncoding": "UTF-16"}),
        (TEXT.encode("utf-16-le"), "line 1.*fileEncoding", {"fileEncoding": "UCS-2LE"}),
    ],
)
def test_a_refusal_names_the_argument_that_gives_the_clean_frame(content, cause, fix):
    with pytest.raises(ValueError, match=cause):
        read(content)
    assert_frame_equal(read(content, **fix), CLEAN)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (TEXT.replace("Bob", "Ray, Bob"), "line 3 did not have 4 elements but 5"),
        (TEXT.replace("Bob", '"Bob'), "line 3 is never closed"),
        (TEXT.replace("Bob", '"Bob').replace("Di", '"Di"'), "line 3 is never closed"),
        (TEXT.replace("Zoë", '"Zo\në"').replace("Cy", "C,y"), "line 5 did not have"),
        (TEXT.replace("1200", '"1,200"'), "'1,200' on line 2.*thousands"),
        (TEXT.replace("-3", "−3"), "'−3' on line 4"),
        (TEXT.replace("-3", "(3)"), r"'\(3\)' on line 4"),
        (TEXT.replace("tame\n", "tame\n,cm,,\n"), "line 2.*units"),
        (TEXT.replace("tame\n", "tame\n,cm,kg,\n"), "line 2.*another header"),
        ("a,b\n1,2\n".encode("utf-16-le"), "line 1.*fileEncoding"),
        ("My title\na,b\n1,2\n3,4", "line 2.*skip=1"),
        ("", "no lines available"),
    ],
)
def test_a_damaged_file_is_refused_with_its_line(content, cause):
    with pytest.raises(ValueError, match=cause):
        read(content)


def test_each_reader_has_its_own_dialect():
    assert_frame_equal(read(EUROPEAN, read_csv2), CLEAN)
    assert_frame_equal(read(TEXT.replace(",", " \t"), read_table, header=True), CLEAN)
    for content in (TEXT, TEXT.replace(",", ", "), re.sub(r"(\d)\.(\d+)", r'"\1,\2"', TEXT)):
        for reader in (read_csv2, read_table):
            with pytest.raises(ValueError, match="commas: pass sep=','"):
                read(content, reader, header=True)
    with pytest.raises(ValueError, match=r'dec="\."'):
        read(TEXT.replace(",", ";"), read_csv2)
    with pytest.raises(ValueError, match="tabs, and some are empty or contain spaces"):
        read("name\tage\nAda King\t36\nAlan Kay\t84", read_table, header=True)
    with pytest.warns(RWarning, match="header=True"):
        assert read(TEXT.replace(",", " "), read_table).shape == (5, 4)


def test_text_that_only_looks_wrong_can_be_kept():
    assert read('a\n"1,2"\n3', colClasses={"a": "character"}).a.tolist() == ["1,2", "3"]
    assert list(read("0.9,0.1\n1,2", check_names=False)) == ["0.9", "0.1"]
    assert read("a,b\ncm,kg\n1,2", colClasses="character").a.tolist() == ["cm", "1"]


@pytest.mark.parametrize(("reader", "dec"), [(read_csv, "."), (read_csv2, ",")])
@pytest.mark.parametrize("style", ["{!r}", "{:.25e}", "{:.12f}"])
@pytest.mark.parametrize("last", ["1", "Inf"])  # Inf takes the column past pandas' converter
def test_numbers_are_correctly_rounded(reader, dec, style, last):
    rng = np.random.default_rng(0)
    values = rng.normal(size=5000) * 10.0 ** rng.integers(-300, 300, 5000)
    cells = [style.format(value) for value in [*values.tolist(), *rng.random(5000).tolist()]]
    cells += ["9007199254740993", "5e-324", "2.2250738585072011e-308", last]
    found = read("\n".join(["x", *cells]).replace(".", dec), reader)
    assert found.x.tolist() == [float(cell) for cell in cells]


def test_a_late_word_leaves_the_whole_column_as_it_is_written():
    found = read("id,x\n" + "007,1.50\n" * 300_000 + "008,none")
    assert found.x.unique().tolist() == ["1.50", "none"]
    assert found.id.dtype == np.int64


@pytest.mark.parametrize(
    ("suffix", "pack"),
    [("", bytes), (".gz", gzip.compress), (".bz2", bz2.compress), (".xz", lzma.compress)],
)
def test_paths(tmp_path, suffix, pack):
    path = tmp_path / f"ข้อมูล 1.csv{suffix}"
    path.write_bytes(pack(TEXT.encode()))
    assert_frame_equal(read_csv(path), CLEAN)
    assert_frame_equal(read_csv(str(path)), CLEAN)


def test_a_path_names_only_a_local_text_file(tmp_path):
    (tmp_path / "a.csv").write_text(TEXT, encoding="utf-8")
    with pytest.raises(ValueError, match="no local file"):
        read_csv((tmp_path / "a.csv").as_uri())
    with pytest.raises(FileNotFoundError, match=r"cannot open the connection.*b\.csv"):
        read_csv(tmp_path / "b.csv")
    with pytest.raises(ValueError, match="save the table as CSV"):
        read_csv(tmp_path / "a.xlsx")
    with pytest.raises(ValueError, match="text="):
        read_csv(TEXT)
    with pytest.raises(ValueError, match="unsupported conversion from 'klingon'"):
        read_csv(tmp_path / "a.csv", fileEncoding="klingon")


@pytest.mark.parametrize(
    "option",
    [{"flush": True}, {"allowEscapes": True}, {"numerals": "no"}, {"colClasses": "Date"}],
)
def test_what_is_not_implemented_is_refused_by_name(option):
    with pytest.raises(ValueError, match=f"does not support '{next(iter(option))}'"):
        read(TEXT, **option)
