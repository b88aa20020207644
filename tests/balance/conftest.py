"""Each test has a data folder of its own, with made-up ratings in it."""

import pytest

from tests.balance.stand_in import RATINGS
from tests.doors import run


@pytest.fixture(autouse=True)
def data_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    loaded = run("outlets", "update", "-", "--source", "Halden Press Trust", "--date", "2030", input=RATINGS)
    assert loaded.exit_code == 0
    return tmp_path / "data" / "spinglass"
