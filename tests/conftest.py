"""Tests need no display, and never touch the real user's settings, data or printers."""

import os
import sys
from functools import partial

import pytest
from hypothesis import HealthCheck, settings
from PySide6.QtCore import QLocale

from fragments_desktop.forecast import shared
from tests.saving import save_campaign

os.environ["QT_QPA_PLATFORM"] = "offscreen"
if sys.platform == "win32":
    os.environ.setdefault("QT_QPA_FONTDIR", os.path.expandvars(r"%WINDIR%\Fonts"))
QLocale.setDefault(QLocale.c())  # Or the paper would be Letter on an American computer.

settings.register_profile(
    "quick",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("quick")


@pytest.fixture
def qtbot(qtbot):
    """Its usual five seconds would fail tests on a busy machine. Only a failure waits this long."""
    qtbot.waitUntil = partial(qtbot.waitUntil, timeout=60_000)
    return qtbot


@pytest.fixture(autouse=True)
def _private_home(tmp_path_factory, monkeypatch):
    """For programs that a test starts, too."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("CUPS_SERVER", str(home / "no-server"))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(home / "config"))
    monkeypatch.setenv("XDG_DATA_HOME", str(home / "data"))
    monkeypatch.setenv("WIN_PD_OVERRIDE_APPDATA", str(home / "config"))
    monkeypatch.setenv("WIN_PD_OVERRIDE_LOCAL_APPDATA", str(home / "data"))
    if sys.platform == "darwin":
        monkeypatch.setenv("HOME", str(home))


@pytest.fixture(autouse=True)
def _no_earlier_forecasts():
    """Or a test would be given the figures of another."""
    shared._known.clear()


@pytest.fixture
def path(tmp_path, request):
    """The test module's CAMPAIGN, saved in a folder of its own."""
    (tmp_path / "games").mkdir()
    save_campaign(request.module.CAMPAIGN, made := tmp_path / "games" / "a.fragments")
    return made


@pytest.fixture
def few_printed_fights(monkeypatch):
    """An encounter sheet plays a thousand or more, which is slow on a map. Gives how many."""
    monkeypatch.setattr("fragments_desktop.printing.encounter_sheet.FIGHTS", 20)
    return 20


@pytest.hookimpl(tryfirst=True)
def pytest_pyfunc_call(pyfuncitem):
    """An error in an overridden Qt method fails its test, where it would crash the whole run."""
    from fragments_desktop.ui.error_reporter import survivably

    arguments = {name: pyfuncitem.funcargs[name] for name in pyfuncitem._fixtureinfo.argnames}

    def test():
        backdrop = sys.exception()
        try:
            pyfuncitem.obj(**arguments)
        except BaseException as error:
            if error.__context__ is backdrop:  # Or every failure's report would begin with it.
                error.__suppress_context__ = True
            raise

    survivably(test)
    return True
