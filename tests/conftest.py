"""Fixtures that the tests share."""

import json

import pytest

from sgc.compiler.cli import main


@pytest.fixture
def run(tmp_path, monkeypatch, capsysbinary):
    """Runs a command in an empty folder, after writing the files named by keyword."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, **files):
        for name, text in files.items():
            (tmp_path / f"{name}.sg").write_text(text, encoding="utf-8")
        with pytest.raises(SystemExit) as caught:
            main([str(argument) for argument in arguments])
        out, err = (stream.decode("utf-8") for stream in capsysbinary.readouterr())
        return caught.value.code, json.loads(out) if "--json" in arguments else out, err

    return run
