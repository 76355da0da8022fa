import struct

import pytest

from rparity import readRDS


def rds_of(text):
    """Return an .rds file of one text, with no mark of its encoding."""
    return b"X\n" + struct.pack(">7i", 2, 0x40500, 0x20300, 16, 1, 9, len(text)) + text


def test_text_of_an_unknown_encoding_is_refused_with_its_cause(tmp_path):
    file = tmp_path / "one.rds"
    file.write_bytes(rds_of("café".encode()))
    assert readRDS(file).tolist() == ["café"]
    file.write_bytes(rds_of("café".encode("latin-1")))
    with pytest.raises(ValueError, match="is not UTF-8"):
        readRDS(file)
