import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QApplication, QLineEdit

TABLE = "Name\tFeat Reqs\tLevel Req\nSalt Blood\t\t1\n"


class LinuxField(QLineEdit):
    """Keeps Ctrl+E, as fields do under X11 and Wayland but not offscreen."""

    def event(self, event):
        if event.type() == QEvent.Type.ShortcutOverride and event.key() == Qt.Key.Key_E:
            event.accept()
            return True
        return super().event(event)


def test_ctrl_e_makes_an_encounter_from_a_text_field(gm):
    before = len(gm.campaign.encounters)
    field = LinuxField(gm.window)
    field.show()
    field.setFocus()
    gm.press("Ctrl+E")
    assert len(gm.campaign.encounters) == before + 1


@pytest.mark.parametrize("field", ["Search the bestiary", "Reward"])
def test_a_table_pasted_in_a_one_line_field_is_imported(gm, field):
    gm.go("encounters")
    gm.find(field).setFocus()
    QApplication.clipboard().setText(TABLE)
    gm.press("Ctrl+V", "Return")
    assert "Salt Blood" in [entry.name for entry in gm.campaign.library.entries]


def test_words_still_go_to_the_field_and_a_table_to_a_note(gm):
    gm.go("encounters")
    QApplication.clipboard().setText("wolf")
    gm.press("Ctrl+V")
    assert gm.find("Search the bestiary").text() == "wolf"
    gm.press("Ctrl+Shift+T", "Return")
    QApplication.clipboard().setText(TABLE)
    gm.press("Ctrl+V")
    assert gm.dialog is None
    assert QApplication.focusWidget().toPlainText() == TABLE
