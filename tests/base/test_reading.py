import bz2
import gzip
import io
import lzma
import re

import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

from rparity import RWarning, read_csv, read_csv2, read_delim, read_table
from rparity.values.labels import row_numbers

pytestmark = pytest.mark.filterwarnings("error")

ROWS = ["name,height,weight,tame", "Zoë,1.5,1200,T", "Bob,2.25,35,F", "Cy,-3,NA,T", "Di,4.5,7,T"]
TEXT = "\n".join(ROWS) + "\n"
CLEAN = pd.DataFrame(
    {
        "name": ["Zoë", "Bob", "Cy", "Di"],
        "height": [1.5, 2.25, -3, 4.5],
        "weight": [1200, 35, np.nan, 7],
        "tame": [True, False, True, True],
    },
    index=row_numbers(4),
)
# In R, the first two are not the nearest doubles.
AS_R_READS = {
    "1.000444": 1.0004439999999999,
    "-1.004274": -1.0042740000000001,
    "0.1": 0.1,
    "5e-324": 5e-324,
    "9007199254740993": 9007199254740992.0,
}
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
        "\n\n" + TEXT.replace("\n", "\n\n"),
        re.sub(r"([^,\n]+)", r'"\1"', TEXT),
        TEXT.replace("NA", ""),
        TEXT.replace("1200", "1.2E+03"),
    ],
)
def test_a_file_as_people_save_it_gives_the_clean_frame(content):
    assert_frame_equal(read(content), CLEAN)


def read_warned(content, cause, *reader, **options):
    with pytest.warns(RWarning) as caught:
        frame = read(content, *reader, **options)
    assert re.search(cause, " ".join(str(warning.message) for warning in caught))
    return frame


@pytest.mark.parametrize(
    ("content", "how"),
    [
        (TEXT.replace(",", ";"), "semicolons.*sep=';'"),
        (EUROPEAN, "sep=';'.*dec=\",\""),
        ("Pets\n" + EUROPEAN, "sep=';'.*skip=1"),
        ("Pets;;;\n;;;\n" + EUROPEAN, "sep=';'.*skip=2"),
        ("sep=;\n" + EUROPEAN, "skip=1.*dec="),
        (TEXT.replace(",", "\t"), "tabs"),
        (TEXT.replace(",", "|"), "bars"),
        (TEXT.replace(",", "  "), "spaces"),
        ("Pets\n" + TEXT, "line 2.*skip=1"),
        ("Pets,,,\n,,,\n" + TEXT, "line 3.*skip=2"),
        (",,,\n" + TEXT, "skip=1"),
        ("\n \n" + TEXT, "skip=2"),
        ("Pets, March, 2020\n" + TEXT, "line 2.*skip=1"),
        ("By:,Ann\nYear:,2020\n\n" + TEXT, "line 4.*skip=3"),
        ("The pets of March\n" + TEXT, "line 2.*skip=1"),
        ("sep=,\n" + TEXT, "line 1.*skip=1"),
        (ROWS[0] + "\n" + ",\n".join([*ROWS[1:], ""]), "more separators"),
    ],
)
def test_a_file_that_r_ruins_gives_the_clean_frame_and_says_how(content, how):
    assert_frame_equal(read_warned(content, how), CLEAN)


@pytest.mark.parametrize(
    ("content", "cause", "fix"),
    [
        (re.sub(r"(\d)\.(\d+)", r'"\1,\2"', TEXT), "'1,5' on line 2.*dec=\",\"", {"dec": ","}),
        (TEXT.replace(",", ", "), "' NA' on line 4.*strip_white", {"strip_white": True}),
        (TEXT.replace("NA", "n/a"), "'n/a' on line 4.*na_strings", {"na_strings": "n/a"}),
        (TEXT + "\nSource: the vet\n", "line 7.*nrows", {"nrows": 4}),
        (TEXT + "Total,5.25,1242,\n", "line 6.*nrows=4", {"nrows": 4}),
        (TEXT + TEXT, "line 6 repeats the header.*nrows", {"nrows": 4}),
        ("\n".join(ROWS[1:]), "header=False", {"header": False, "col_names": list(CLEAN)}),
    ],
)
def test_a_warning_names_the_argument_that_gives_the_clean_frame(content, cause, fix):
    assert not read_warned(content, cause).equals(CLEAN)
    assert_frame_equal(read(content, **fix), CLEAN)


@pytest.mark.parametrize(
    ("content", "cause", "shape"),
    [
        (TEXT.replace("\n", ",\n"), "no value in column 'X'", (4, 5)),
        (TEXT + ",,,\n", "no value on line 6", (5, 4)),
        (TEXT.replace("Bob", '"Bob'), "line 3 is never closed", (4, 4)),
        (TEXT.replace("Bob", '"Bob').replace("Di", '"Di"'), "line 3 is never closed", (4, 4)),
        (TEXT.replace("1200", '"1,200"'), "'1,200' on line 2.*thousands", (4, 4)),
        (TEXT.replace("-3", "−3"), "'−3' on line 4", (4, 4)),
        (TEXT.replace("-3", "(3)"), r"'\(3\)' on line 4", (4, 4)),
        (TEXT.replace("tame\n", "tame\n,cm,,\n"), "line 2.*units", (5, 4)),
        (TEXT.replace("tame\n", "tame\n,cm,kg,\n"), "line 2.*units", (5, 4)),
    ],
)
def test_a_frame_that_looks_unintended_keeps_its_rows_and_names_the_line(content, cause, shape):
    frame = read_warned(content, cause)
    assert (frame.shape, frame.columns[0]) == (shape, "name")


@pytest.mark.parametrize(
    ("encoding", "name"), [("cp1252", "CP1252"), ("utf-16", "UTF-16"), ("utf-16-le", "UCS-2LE")]
)
def test_an_encoding_is_never_guessed(encoding, name):
    with pytest.raises(ValueError, match=r"line \d.*fileEncoding"):
        read(TEXT.encode(encoding))
    assert_frame_equal(read(TEXT.encode(encoding), fileEncoding=name), CLEAN)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (TEXT.replace("Bob", "Ray, Bob"), "line 3 did not have 4 elements but 5"),
        (TEXT.replace("Zoë", '"Zo\në"').replace("Cy", "C,y"), "line 5 did not have"),
        ("a,b\n1,2\n".encode("utf-16-le"), "line 1.*fileEncoding"),
        ("", "no lines available"),
    ],
)
def test_a_damaged_file_is_refused_with_its_line(content, cause):
    with pytest.raises(ValueError, match=cause):
        read(content)


def test_each_reader_has_its_own_dialect():
    assert_frame_equal(read(EUROPEAN, read_csv2), CLEAN)
    assert_frame_equal(read(TEXT.replace(",", "\t"), read_delim), CLEAN)
    assert_frame_equal(read(TEXT.replace(",", " \t"), read_table, header=True), CLEAN)
    for reader in (read_csv2, read_delim, read_table):
        assert_frame_equal(read_warned(TEXT, "commas", reader, header=True), CLEAN)
    read_warned(TEXT.replace(",", ";"), r'dec="\."', read_csv2)
    spaced = read_warned("name\tage\nAda King\t36\nAlan Kay\t84", "tabs", read_table, header=True)
    assert spaced.age.tolist() == [36, 84]
    assert read_warned(TEXT.replace(",", " "), "header=True", read_table).shape == (5, 4)


def test_text_that_only_looks_wrong_can_be_kept():
    assert read('a\n"1,2"\n3', colClasses={"a": "character"}).a.tolist() == ["1,2", "3"]
    assert list(read("0.9,0.1\n1,2", check_names=False)) == ["0.9", "0.1"]
    assert read("a,b\ncm,kg\n1,2", colClasses="character").a.tolist() == ["cm", "1"]


@pytest.mark.parametrize(("reader", "dec"), [(read_csv, "."), (read_csv2, ",")])
@pytest.mark.parametrize("last", ["1", "Inf"])  # Inf takes the column past pandas' converter
def test_numbers_have_the_last_bit_that_r_gives_them(reader, dec, last):
    found = read("\n".join(["x", *AS_R_READS, last]).replace(".", dec), reader)
    assert found.x.tolist() == [*AS_R_READS.values(), float(last)]


def test_a_late_word_leaves_the_whole_column_as_it_is_written():
    found = read("id,x\n" + "007,1.50\n" * 300_000 + "008,lost")
    assert found.x.unique().tolist() == ["1.50", "lost"]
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
