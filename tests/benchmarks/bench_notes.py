"""The Notes screen, up to the repaint: a note of 20,000 words, among 2,000 notes."""

from functools import partial
from itertools import count, cycle

from msgspec.structs import replace
from PySide6.QtTest import QTest

from fragments_desktop.campaign.note import Note
from fragments_desktop.campaign.starter import sample_campaign
from tests.benchmarks.measure import Figure
from tests.benchmarks.window import painted_ms, repaint_baseline, window_on


def campaign():
    """Of the sample's notes. Its encounters are fought, so that no forecast plays meanwhile."""
    sample = sample_campaign()
    pages, long = cycle(note.text for note in sample.notes), ""
    while len(long.split()) < 20_000:
        long += next(pages) + "\n"
    copies = [
        Note(id=f"n{n}", title=f"Page {n}", folder=f"Part {n % 20}", text=f"{next(pages)} {n}")
        for n in range(2_000)
    ]
    # Each differs, so that none has been parsed before it is opened.
    longs = [Note(id=f"long{n}", title=f"Long {n}", text=f"{long} {n}") for n in range(5)]
    fought = tuple(replace(each, fought=True) for each in sample.encounters)
    return replace(sample, notes=(*sample.notes, *longs, *copies), encounters=fought)


def figures():
    with window_on(campaign(), "notes") as gm:
        for _ in range(200):  # A moment on the screen, in which it readies the notes for a search.
            QTest.qWait(5)
        baseline, numbers = repaint_baseline(gm), count()

        def figure(what, action, target, repeats):
            return Figure(f"Notes: {what}", painted_ms(action, repeats), "ms", target, baseline)

        def open_next():
            gm.go("notes", f"long{next(numbers)}")

        yield figure("opening 20,000 words to read", open_next, 500, 5)
        yield figure("turning to edit them", lambda: gm.press("Ctrl+E"), 500, 1)
        editor = gm.find("Text")
        editor.go_to_line(editor.document().blockCount() / 2)
        QTest.qWait(500)
        yield figure("a key in 20,000 words", lambda: QTest.keyClicks(editor, "a"), 16, 30)
        QTest.keyClicks(editor, " ")
        flip = partial(QTest.keyClicks, editor, "%")  # Every other one opens or closes a remark.
        yield figure("a key that hides or bares most of them", flip, 16, 30)
        gm.go("notes", "n0")
        search, queries = (
            gm.find("Search notes"),
            cycle(("2", "20", "201", "201 f", "201 fen", "19")),
        )
        yield figure("a search key, in 2,000 notes", lambda: search.setText(next(queries)), 50, 18)
