"""The map on the player view."""

from math import hypot

import pytest
from msgspec.structs import replace
from PIL import Image
from PySide6.QtCore import QRectF

from fragments_desktop.campaign.encounter import Encounter
from fragments_desktop.campaign.encounters import put_encounter
from fragments_desktop.campaign.fights import put_fight
from fragments_desktop.campaign.map import Backdrop, MapLabel
from fragments_desktop.campaign.picture import Picture
from fragments_desktop.engine import commands as c
from fragments_desktop.engine.scene import Fog
from fragments_desktop.rules.layout import Barrier, Layout, Wall
from fragments_desktop.ui.widgets.showing import Showing
from tests.cases import creature
from tests.engine.maps import ROOMS, campaign_on, on_map
from tests.engine.table import do, id_of, pc, row
from tests.images import file_of
from tests.ui.fight_steps import now, open_on_map
from tests.ui.map_steps import drag, wheel

ANN, BAT, RAT = pc("Ann"), creature("Bat"), creature("Rat")
WEST = tuple((x, y) for x in range(10) for y in range(10))


@pytest.fixture
def table(launch):
    return open_on_map(launch, (ANN, (1, 2)), (BAT, (7, 5)), (RAT, (14, 5)), layout=ROOMS)


def tokens(gm):
    return {token.name: token.at for token in gm.players.map_view.tokens}


def show(gm, choice="What the PCs see"):
    gm.click("Show players")
    gm.click(choice)


def test_a_map_reaches_the_players_only_when_shown_and_fog_is_offered_then(table):
    table.run("combat.player_view")
    assert not table.players.map_view.isVisible()
    table.click("Show players")
    table.click("Cancel")
    assert not (table.players.map_view.isVisible())
    assert not (table.find("Show players").isChecked())
    show(table)
    assert table.players.map_view.isVisible()
    assert tokens(table) == {"Ann": (1, 2), "Bat": (7, 5)}
    assert [seen.name for seen in table.players.shown.view.order] == ["Ann", "Bat"]
    table.press("Ctrl+Z")
    assert not table.players.map_view.isVisible()


@pytest.mark.parametrize(
    ("place", "fog", "order"),
    [((14, 5), Fog.SIGHT, ["Ann", "Rat"]), ((7, 6), Fog.OFF, ["Ann", "Rat 1", "Rat 2"])],
    ids=["behind a wall", "in sight"],
)
def test_a_new_fight_names_no_foe_that_the_pcs_cannot_see(launch, place, fog, order):
    rows = row(ANN, places=((1, 2),)), row(RAT, count=2, places=(place, (7, 5)))
    lair = Encounter(id="lair", name="Lair", members=rows, map="map")
    gm = launch(put_encounter(campaign_on(ROOMS, ANN, RAT), lair))
    gm.run("combat.player_view")
    gm.go("encounters", "lair")
    gm.click("Start fight")
    assert sorted(seen.name for seen in gm.players.shown.view.order) == order
    assert now(gm).scene.fog is fog


def test_showing_the_map_takes_a_handout_down(table):
    Showing.of(table.workspace).show_picture(painted(20, 10, "red"), "Letter")
    table.window.activateWindow()
    table.settle()
    show(table)
    assert Showing.of(table.workspace).handout is None
    assert table.players.map_view.isVisible()


def test_with_no_fog_the_players_view_is_fitted_to_the_dungeon_and_not_its_rock(launch):
    ground = ("#" * 60, *["#" + "." * 9 + "#" * 50] * 9, *["#" * 60] * 30)
    layout = Layout(columns=60, rows=40, ground=ground)
    gm = open_on_map(launch, (ANN, (1, 2)), (BAT, (7, 5)), layout=layout)
    show(gm, "The whole map")
    view = gm.players.map_view
    seen = view.camera.seen(view.rect().toRectF())
    assert seen.contains(QRectF(1, 1, 9, 9))
    assert seen.height() < 14


def test_changes_are_held_back_until_released(table):
    show(table, "What I reveal")
    table.click("Hold")
    before = table.players.grab().toImage()
    table.click("Room")
    drag(table.find("Battle map"), (14.5, 2.5))
    table.click("Move")
    drag(table.find("Battle map"), (14.5, 5.5), (15.5, 5.5))
    assert table.players.grab().toImage() == before
    table.click("Release")
    assert tokens(table) == {"Rat": (15, 5)}


def painted(columns, rows, beyond):
    """Grey over the west room, and `beyond` everywhere else."""
    image = Image.new("RGB", (columns * 20, rows * 20), beyond)
    image.paste("grey", (0, 0, 200, 200))
    return Picture.of(file_of(image))


@pytest.mark.parametrize("flat", [False, True])
@pytest.mark.parametrize("with_picture", [False, True])
@pytest.mark.parametrize("fog", [Fog.GM, Fog.SIGHT])
def test_scenario_44_fights_that_differ_only_in_secrets_look_the_same(
    table, fog, with_picture, flat
):
    south = Wall((0, 10), (10, 10))
    bare = Layout(columns=11, rows=11, walls=(Wall((10, 0), (10, 10)), south))
    walls = (*ROOMS.walls[1:], Wall((10, 2), (10, 3)), south, Wall((10, 4), (14, 4)))
    rich = Layout(columns=24, rows=15, ground=("." * 10 + "~#:~" + "." * 10,) * 15, walls=walls)
    assert any(wall.kind is Barrier.SECRET_DOOR for wall in rich.walls)
    honest = on_map((ANN, (1, 2)), (BAT, (7, 5)), layout=bare)
    lurkers = ((RAT, (10, 5)), (creature("Spy"), (3, 3)))
    secretive = on_map((ANN, (1, 2)), (BAT, (7, 5)), *lurkers, layout=rich)
    secretive = do(secretive, c.Hide((id_of(secretive, "Spy"),), True))
    labels = (MapLabel("Trap", (4.5, 4.5)), MapLabel("A very long name", (10.5, 3.5), public=True))

    table.run("combat.player_view")
    if flat:
        table.run("combat.screen")
        table.click("It is a TV laid flat: make each square one inch")
        table.click("Apply")
    images = []
    for number, (fight, marks, beyond) in enumerate(
        ((honest, (), "red"), (secretive, labels, "blue"))
    ):
        layout = fight.scene.layout
        picture = painted(layout.columns, layout.rows, beyond)
        backdrop = Backdrop(picture.id, layout.columns, layout.rows) if with_picture else None
        fight = replace(fight, id=f"fight{number}", labels=marks, backdrop=backdrop)
        fight = do(fight, c.SetFog(fog=fog, shown=True))
        fight = do(fight, c.Reveal(WEST)) if fog is Fog.GM else fight
        campaign = replace(table.campaign, pictures=(*table.campaign.pictures, picture))
        table.workspace.document.apply("Add", put_fight(campaign, fight))
        table.go("combat", fight.id)
        assert tokens(table) == {"Ann": (1, 2), "Bat": (7, 5)}
        images.append(table.players.grab().toImage())
    assert images[0] == images[1]


def test_scenario_45_a_square_stays_an_inch_whatever_the_gm_does(table):
    show(table, "The whole map")
    table.run("combat.screen")
    table.click("Show the map alone, without the order")
    table.click("It is a TV laid flat: make each square one inch")
    table.fill("Diagonal", 20)
    table.click("Apply")
    window, own = table.players, table.find("Battle map")
    inch = hypot(*window.screen().size().toTuple()) / 20
    camera = window.map_view.camera
    assert camera.square == pytest.approx(inch)
    assert window.map_view.size() == window.size()
    wheel(own, own.rect().center().toPointF(), 2)
    drag(own, (12.5, 4.5), (11.5, 3.5))
    table.press("N")
    assert window.map_view.camera == camera

    table.click("TV")
    drag(own, (13, 5))
    moved = window.map_view.camera
    assert moved.square == camera.square
    middle = moved.to_map(window.map_view.rect().center().toPointF())
    assert middle.toTuple() == pytest.approx((13, 5), abs=0.55)
    assert (camera.x - moved.x) / inch == pytest.approx(
        round((camera.x - moved.x) / inch), abs=0.03
    )
    other = replace(
        now(table), id="other", scene=replace(now(table).scene, layout=Layout(columns=60, rows=40))
    )
    table.workspace.edit("Add", lambda campaign: put_fight(campaign, other))
    table.go("combat", "other")
    window.resize(700, 500)
    table.settle()
    assert window.map_view.map.id == "other"
    assert window.map_view.camera.square == camera.square


def test_the_order_is_numbered_and_has_portraits(table):
    table.run("combat.player_view")
    view, before = table.players.shown.view, table.players.grab().toImage()
    assert [view.place_of(seen) for seen in view.at_most(2)] == [1, 2]
    face = replace(table.creature("Ann"), portrait=painted(2, 2, "red").data)
    creatures = tuple(face if each.id == face.id else each for each in table.campaign.creatures)
    table.workspace.edit("Portrait", lambda campaign: replace(campaign, creatures=creatures))
    assert table.players.grab().toImage() != before


def test_a_flat_tv_has_the_whole_map_if_it_fits_once_the_window_fills_the_screen(table):
    show(table, "The whole map")
    window, layout = table.players, now(table).scene.layout
    window.resize(480, 270)
    table.run("combat.screen")
    table.click("It is a TV laid flat: make each square one inch")
    table.fill("Diagonal", round((layout.columns + 2) / 0.75 * 2**0.5))
    table.click("Apply")
    window.resize(window.screen().size())
    table.settle()
    seen = window.map_view.camera.seen(window.map_view.rect().toRectF())
    assert seen.contains(window.map_view.map_area)
