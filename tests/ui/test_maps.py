import pytest
from PIL import Image
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from fragments_desktop.campaign.map import Backdrop, MapLabel
from fragments_desktop.rules.layout import Barrier, Wall
from fragments_desktop.storage.campaign_file import load_campaign
from tests.saving import save_campaign
from tests.ui.map_steps import drag

SHIFT = Qt.KeyboardModifier.ShiftModifier


def drawn(gm):
    return gm.campaign.maps[-1]


def openings(gm):
    return [wall for wall in drawn(gm).layout.walls if wall.kind is not Barrier.WALL]


def use(gm, key, *way, **options):
    gm.press(key)
    drag(gm.find("Map"), *way, **options)
    gm.settle()


@pytest.fixture
def hall(gm):
    gm.go("maps")
    gm.click("Dungeon")
    drag(gm.find("Map"), (2.5, 2.5), (7.5, 6.5))
    return gm


def test_every_tool_has_a_key_and_each_stroke_is_one_undo_step(hall):
    gm, history = hall, [hall.campaign]
    for key, *way in (
        ("R", (7.5, 4.5), (12.5, 4.5)),
        ("W", (4.1, 2.1), (3.9, 4.9)),
        ("D", (8.1, 4.5)),
        ("D", (8.1, 4.5)),
        ("S", (5.5, 7.1)),
        ("N", (5.1, 2.1), (6.9, 1.9)),
        ("G", (2.5, 6.5), (3.5, 6.5)),
        ("A", (6.5, 6.5), (9.5, 6.5)),
        ("A", (7.5, 6.5)),
        ("E", (2.5, 6.5)),
        ("E", (4.1, 3.5)),
    ):
        use(gm, key, *way)
        assert gm.campaign != history[-1], key
        history.append(gm.campaign)
    assert drawn(gm).layout.ground[6][:10] == "##.:..~.##"
    assert openings(gm) == [
        Wall((8, 4), (8, 5), Barrier.DOOR, locked=True),
        Wall((5, 7), (6, 7), Barrier.SECRET_DOOR),
        Wall((5, 2), (7, 2), Barrier.WINDOW),
    ]
    for before in reversed(history[:-1]):
        gm.press("Ctrl+Z")
        assert gm.campaign == before


def test_shift_fills_in_and_escape_gives_up(hall):
    use(hall, "R", (4.5, 4.5), keys=SHIFT)
    assert drawn(hall).layout.ground[4][:9] == "##..#...#"
    before = hall.campaign
    use(hall, "R", (10, 10), (15, 15), release=False)
    hall.press("Escape")
    assert hall.campaign is before


def test_a_room_can_be_drawn_by_keys_alone(hall):
    hall.press("Right", "Down", "Return", *["Right"] * 4, "Down", "Down", "Return")
    assert [line[14:19] for line in drawn(hall).layout.ground[10:13]] == ["#...#", "#...#", "#####"]


def test_a_label_is_the_gms_until_it_is_shown(hall):
    use(hall, "L", (5, 4))
    hall.type("<b>Pit</b>")
    hall.press("Return")
    assert [(each.text, each.public) for each in drawn(hall).labels] == [("<b>Pit</b>", False)]
    use(hall, "L", (5, 4), (5, 6))
    use(hall, "L", (5, 6))
    hall.click("The players see it too")
    hall.click("Write")
    assert drawn(hall).labels == (MapLabel("<b>Pit</b>", pytest.approx((5, 6), abs=0.1), True),)


def test_a_right_click_opens_a_door(hall):
    use(hall, "D", (8, 4.5))
    use(hall, "V", (8, 4.5), button=Qt.MouseButton.RightButton)
    hall.choose_from_menu("Leave Open")
    assert openings(hall) == [Wall((8, 4), (8, 5), Barrier.DOOR, open=True)]


def test_a_size_on_the_way_crops_nothing(hall):
    before = drawn(hall).layout
    hall.fill("Columns", 3)
    hall.fill("Columns", 40)
    hall.fill("Feet to a square", 10)
    layout = drawn(hall).layout
    assert (layout.columns, layout.feet, layout.walls) == (40, 10, before.walls)


def test_maps_are_named_copied_found_and_deleted(sample):
    sample.press("Ctrl+K")
    sample.type("the causeway")
    sample.press("Return")
    assert sample.find("Map name").text() == "The causeway"
    sample.press("Ctrl+D")
    sample.type("A wider road")
    sample.press("Return")
    assert sample.rows("List of maps")[:2] == ["A wider road", "The causeway"]
    sample.pick("List of maps", "The causeway")
    sample.press("Del")
    assert "“Wolves on the causeway” with no map" in sample.notice
    assert sample.find("Map name").text() == "The sunken chapel"


def open_picture(gm, path):
    Image.effect_noise((1260, 840), 40).save(path)
    gm.workspace.open_file(path)
    gm.settle()


def test_a_pictures_name_gives_its_grid(gm, tmp_path):
    open_picture(gm, tmp_path / "Crypt 9x6.webp")
    assert (drawn(gm).layout.columns, drawn(gm).layout.rows) == (9, 6)
    assert "9 × 6 squares of" in gm.texts()


def test_scenario_40_a_fitted_grid_is_the_same_after_reopening(gm, tmp_path):
    open_picture(gm, tmp_path / "Crypt.png")
    picture = gm.campaign.pictures[0].id
    gm.fill("Squares across the picture", 12)
    gm.click("×2")
    assert drawn(gm).backdrop == Backdrop(picture, 24, 16)
    drag(gm.find("Map"), (4, 4), (10, 10))
    assert drawn(gm).backdrop == Backdrop(picture, 12, 8)
    gm.press("Right", "Right", "Shift+Up")
    assert drawn(gm).backdrop == Backdrop(picture, 12, 8, -0.04, 0.1)
    save_campaign(gm.campaign, tmp_path / "c.json")
    assert load_campaign(tmp_path / "c.json").maps == gm.campaign.maps
    gm.press("Ctrl+Z")
    assert drawn(gm).backdrop == Backdrop(picture, 12, 8)


def test_a_broken_file_is_refused_by_name(gm, tmp_path):
    (tmp_path / "Cave.dd2vtt").write_text('{"resolution": ')
    gm.workspace.open_file(tmp_path / "Cave.dd2vtt")
    assert "“Cave.dd2vtt”" in gm.texts()
    gm.click("Close")
    assert gm.campaign.maps == ()


def test_an_exported_map_comes_back_with_its_walls(hall, tmp_path):
    use(hall, "D", (8, 4.5))
    original = drawn(hall)
    for kind, name in (("PNG picture…", "Hall.png"), ("Universal VTT file…", "Hall.dd2vtt")):
        hall.choose_from_menu(kind, hall.find("Export").menu())
        hall.answer_file(tmp_path / name)
    with Image.open(tmp_path / "Hall.png") as picture:
        assert picture.size == (3000, 2000)
    hall.workspace.open_file(tmp_path / "Hall.dd2vtt")
    assert (drawn(hall).name, *drawn(hall).layout.walls[-1:]) == ("Hall", *openings(hall))
    assert set(drawn(hall).layout.walls) == set(original.layout.walls)


def test_a_new_map_is_named_and_then_drawn_on(gm):
    gm.run("maps.new_dungeon")
    gm.type("The adit")
    gm.press("Return")
    assert (drawn(gm).name, QApplication.focusWidget()) == ("The adit", gm.find("Map"))


def test_a_map_comes_in_through_import_too(gm, tmp_path):
    Image.effect_noise((300, 200), 40).save(path := tmp_path / "Crypt 6x4.png")
    gm.run("exchange.import")
    assert "*.dd2vtt" in gm.dialog.nameFilters()[0]
    gm.answer_file(path)
    assert (drawn(gm).layout.columns, gm.screen.key) == (6, "maps")
