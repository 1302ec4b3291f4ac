"""Fixtures that the tests share."""

import gc
import json
import os
import shutil
import signal
from random import Random

import pytest

from sgc.compiler.apps.cli import main
from sgc.compiler.apps.playing import opening

BROWSERS = ("chromium", "chromium-browser", "google-chrome", "chrome")
# Without these it calls home at every start.
QUIET = [
    *("--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
    *("--disable-background-networking", "--disable-component-update"),
]


def pytest_configure():
    """A shell's background job ignores Ctrl+C, and so would every process that a test starts."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def few_collections():
    """As in the commands, each of which sets its own. By default they take a third of the time."""
    gc.set_threshold(200_000)


@pytest.fixture(autouse=True)
def same_luck(monkeypatch):
    """A game that is given no seed gets the same one in every run of its test."""
    monkeypatch.setattr(opening, "randbelow", Random(0).randrange)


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


@pytest.fixture(scope="module")
def browser():
    """The system's Chromium. CI sets SGC_REQUIRE_BROWSER, so that its tests cannot skip."""
    found = next(filter(None, map(shutil.which, BROWSERS)), None)
    if found is None:
        why = f"Chromium is not installed: none of {', '.join(BROWSERS)} is on PATH."
        (pytest.fail if os.environ.get("SGC_REQUIRE_BROWSER") else pytest.skip)(why)
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=found, args=QUIET)
        yield chromium
        chromium.close()
