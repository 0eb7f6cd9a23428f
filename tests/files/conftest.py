import pytest

from svmdemo.files.choosing import open_table
from svmdemo.files.opening import read_source
from svmdemo.files.table import Table


@pytest.fixture
def opened(tmp_path):
    """Opens text or bytes as a file, with the command line's options."""

    def open_file(content, name="data.csv", **options):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        source = read_source(path)
        return open_table(source, **options) if isinstance(source, Table) else source

    return open_file
