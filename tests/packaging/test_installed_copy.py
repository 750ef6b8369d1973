"""The app laid out as in a wheel or a bundle. `dev.py check` runs the same steps on those."""

import shutil
import sys

import main_job
from installed import Installed
from project import ROOT


def test_scenario_09_a_copy_in_a_folder_with_a_foreign_name_saves_and_prints(tmp_path):
    folder = tmp_path / "山田" / "Spiele ä"
    package = shutil.copytree(ROOT / "fragments_desktop", folder / "fragments_desktop")
    shutil.copytree(ROOT / "resources", package / "resources")
    app = Installed(folder, [sys.executable, "-m", "fragments_desktop"], self_check=[])
    app.environment["PYTHONPATH"] = str(folder)
    for step in (main_job.creates_the_sample, main_job.imports_tables, main_job.prints):
        step(app)
    assert (app.documents / "Bögen.pdf").read_bytes().startswith(b"%PDF")
