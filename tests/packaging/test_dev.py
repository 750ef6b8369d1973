"""dev.py's decisions. The programs that it would start are recorded instead."""

import shutil
from pathlib import Path

import pytest

import dev
from fragments_desktop import system_libraries


class Machine:
    def __init__(self):
        self.calls = []
        self.failing = None  # Commands with this word in them fail.
        self.absent = set()
        self.environments_made = 0

    def call(self, command, **options):
        self.calls.append((command, options))
        if command[:2] == ["apt-get", "install"]:
            self.absent.clear()
        return 3 if self.failing in command else 0

    def create(self, folder, **options):
        shutil.rmtree(folder, ignore_errors=True)
        dev.PYTHON.parent.mkdir(parents=True)
        dev.PYTHON.touch()
        self.environments_made += 1

    def installs(self, *argv):
        """The requirement files that running dev.py installs."""
        self.calls.clear()
        assert dev.main(list(argv)) == 0
        return [Path(command[-1]).name for command, _ in self.calls if "pip" in command]

    def ran(self):
        return [" ".join(command) for command, _ in self.calls]


@pytest.fixture
def machine(tmp_path, monkeypatch):
    machine = Machine()
    for pins in dev.HERE.glob("requirements*.txt"):
        shutil.copy(pins, tmp_path)
    monkeypatch.setattr(dev, "HERE", tmp_path)
    monkeypatch.setattr(dev, "VENV", tmp_path / ".venv")
    monkeypatch.setattr(dev, "PYTHON", tmp_path / ".venv/bin/python")
    monkeypatch.setattr(dev, "IS_ROOT", False)
    monkeypatch.setattr(dev, "find_spec", lambda name: name not in machine.absent)
    monkeypatch.setattr("subprocess.call", machine.call)
    monkeypatch.setattr("venv.create", machine.create)
    monkeypatch.setattr("shutil.which", lambda name: name == "apt-get")
    monkeypatch.setattr(
        system_libraries, "missing", lambda names: [n for n in names if n in machine.absent]
    )
    monkeypatch.setenv("DEBIAN_FRONTEND", "")
    return machine


def test_run_installs_only_what_the_app_needs_and_only_once(machine):
    assert machine.installs("run") == ["requirements.txt", "requirements-compile.txt"]
    assert machine.installs("run") == []
    assert machine.installs("test") == ["requirements-dev.txt"]
    assert machine.installs("test") == []
    assert machine.environments_made == 1


def test_changed_pins_are_installed(machine):
    machine.installs("test")
    (dev.HERE / "requirements.txt").write_text("msgspec==99\n", encoding="utf-8")
    assert machine.installs("test") == ["requirements.txt"]


def test_an_interrupted_install_is_done_again(machine):
    machine.failing = "pip"
    with pytest.raises(SystemExit, match="pip could not install"):
        dev.main(["run"])
    machine.failing = None
    assert machine.installs("run") == ["requirements.txt", "requirements-compile.txt"]


def test_a_half_made_environment_is_made_again(machine):
    machine.create(dev.VENV)
    machine.installs("run")
    assert machine.environments_made == 2


def test_an_environment_whose_python_is_gone_is_made_again(machine):
    machine.installs("run")
    dev.PYTHON.unlink()
    assert machine.installs("run") == ["requirements.txt", "requirements-compile.txt"]


@pytest.mark.parametrize(
    ("absent", "package"), [("ensurepip", r"python3\.\d+-venv"), ("libEGL.so.1", "libegl1")]
)
def test_a_user_is_given_the_line_that_installs_what_is_missing(machine, absent, package):
    machine.absent = {absent}
    with pytest.raises(SystemExit, match=f"\nsudo apt-get install -y {package}$"):
        dev.main(["run"])
    assert not machine.calls


def test_root_has_missing_libraries_installed(machine, monkeypatch):
    monkeypatch.setattr(dev, "IS_ROOT", True)
    machine.absent = {"libEGL.so.1", "libxcb-cursor.so.0"}
    machine.installs("run")
    assert machine.ran()[:2] == ["apt-get update -qq", "apt-get install -y libegl1 libxcb-cursor0"]


def test_tests_run_without_the_libraries_that_only_a_window_needs(machine):
    machine.absent = {"libxcb-cursor.so.0"}
    machine.installs("test")
    assert "pytest" in machine.ran()[-1]


def test_arguments_are_passed_on_and_stay_relative_to_the_callers_folder(machine):
    machine.installs("run", "show", "my game.fragments", "--json")
    command, options = machine.calls[-1]
    assert command[-3:] == ["show", "my game.fragments", "--json"]
    assert options["cwd"] is None


def test_all_tests_run_from_any_folder_unless_some_are_named(machine, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    everything = str(dev.ROOT / "tests")
    machine.installs("test", "-k", "dice")
    assert everything in machine.calls[-1][0]
    Path("test_one.py").touch()
    machine.installs("test", "test_one.py::test_it")
    assert everything not in machine.calls[-1][0]


def test_one_failing_linter_fails_the_task_but_the_rest_still_run(machine):
    machine.failing = "ruff"
    assert dev.main(["lint"]) == 3
    assert any("mypy" in command for command in machine.ran())


def test_an_unknown_task_gives_the_usage(machine, capsys):
    assert dev.main(["fly"]) == 2
    assert "dev.py run" in capsys.readouterr().out
    assert not machine.calls
