from fragments_desktop.ui.widgets import toast


def test_a_notice_goes_by_itself(gm, monkeypatch):
    monkeypatch.setattr(toast, "_LEAST_MS", 1)
    gm.workspace.notify("Hi")
    assert gm.notice == "Hi"
    gm.qtbot.waitUntil(lambda: not gm.notice)


def test_an_offer_to_undo_goes_with_the_next_edit(gm):
    gm.run("creature.delete")
    assert gm.find("Undo", within=gm.window.toast)
    gm.fill("Strength", 1)
    assert not gm.notice
