import pytest

from fragments_desktop.campaign.starter import sample_campaign, starter_library
from fragments_desktop.cli import main
from fragments_desktop.storage.campaign_file import load_campaign
from tests.programs import python


def test_new_has_the_starter_library_and_no_creatures(tmp_path):
    path = tmp_path / "山田 ä.json"
    assert main(["new", str(path)]) == 0
    campaign = load_campaign(path)
    assert (campaign.name, campaign.creatures) == ("山田 ä", ())
    assert campaign.library == starter_library()
    assert list(tmp_path.iterdir()) == [path]


def test_the_sample_is_made_without_qt(tmp_path):
    script = (
        "import sys; from fragments_desktop.cli import main;"
        "sys.exit(main(sys.argv[1:]) or 'PySide6' in sys.modules)"
    )
    assert python("-c", script, "new", "--sample", tmp_path / "a.fragments").returncode == 0
    assert load_campaign(tmp_path / "a.fragments") == sample_campaign()


@pytest.mark.parametrize(
    ("name", "cause"),
    [("mine", "already exists"), (".", "already exists"), ("no/a", "folder is not there")],
)
def test_a_refusal_says_why_and_changes_nothing(tmp_path, capsys, name, cause):
    (tmp_path / "mine").write_text("mine")
    assert main(["new", str(tmp_path / name)]) == 2
    assert cause in capsys.readouterr().err
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("mine", "mine")]
