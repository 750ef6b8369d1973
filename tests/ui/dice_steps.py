"""Works the dice tray."""


def rolls(gm):
    return " ".join(gm.find("Rolls").toPlainText().split())


def turn_to(gm, page):
    gm.find("Kind of roll").setCurrentIndex(["Dice", "Check", "Opposed", "Party"].index(page))
    gm.settle()
