"""Whatever is typed, every word of it is in the PDF, inside the margins and clear of the rest."""

from itertools import combinations

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from fragments_desktop.campaign.creatures import put_creature
from fragments_desktop.campaign.encounter import Encounter, Member
from fragments_desktop.campaign.encounters import put_encounter
from fragments_desktop.campaign.library_edits import put_entries
from fragments_desktop.common.limits import MAX_NAME, MAX_POINTS
from fragments_desktop.printing.items import Item, Kind
from fragments_desktop.printing.page_setup import Margins, PageSetup, Paper
from fragments_desktop.printing.text import width_of
from fragments_desktop.rules.attacks import Attack, DamagePart
from fragments_desktop.rules.creature import Carried, Override
from fragments_desktop.rules.entries import Feat, Gear, Scar, Spell
from fragments_desktop.rules.terms import AttackKind, Role, Side, Stat
from tests.cases import cases_campaign, creature
from tests.pdf import pdf_words
from tests.printing.pages import LETTER, pdf_of, printout, text_on, words_on

word = st.text("abfilmWT019ŁëЖя<>&+×/'.,()", min_size=1, max_size=8)
name = st.lists(word, min_size=1, max_size=8).map(" ".join)
prose = st.builds(
    lambda words, space, times: space.join([" ".join(words)] * times),
    st.lists(word, max_size=12),
    st.sampled_from([" ", "\n", "\n\n", "\t", "\r\n"]),
    st.integers(1, 12),
)
setups = st.builds(PageSetup, st.sampled_from(Paper), st.sampled_from(Margins))


def campaign_of(names, texts, **fields):
    """A foe and an encounter with these six names and six texts in them."""
    entries = [
        kind(id=kind.__name__, name=names[index], text=texts[index])
        for index, kind in enumerate((Feat, Spell, Scar, Gear))
    ]
    subject = replace(
        creature(names[4], id="it", notes=texts[4], **fields),
        feats=("Feat",),
        spells=("Spell",),
        scars=("Scar",),
        gear=(Carried("Gear"),),
        attacks=(Attack(names[5], AttackKind.MELEE, (DamagePart("1d6"),)),),
    )
    campaign = put_creature(put_entries(cases_campaign(), entries), subject)
    members = (Member(id="m", creature="it", side=Side.FOES),)
    return put_encounter(
        campaign, Encounter(id="it", name=names[5], notes=texts[5], members=members)
    )


# Shrinking a failure would take minutes.
@settings(max_examples=8, phases=[Phase.generate])
@given(st.tuples(*[name] * 6), st.tuples(*[prose] * 6), setups)
@pytest.mark.parametrize(
    ("kind", "shown"),
    [
        (Kind.SHEET, (0, 1, 2, 3, 4)),
        (Kind.STAT_BLOCK, (0, 1, 2, 4)),
        (Kind.ENCOUNTER, (0, 1, 2, 4, 5)),
    ],
)
def test_every_word_is_in_the_pdf_and_inside_the_margins(
    tmp_path, kind, shown, names, texts, setup
):
    made = printout(campaign_of(names, texts), [Item(kind, "it")], setup)
    pdf = pdf_of(made, tmp_path / "a.pdf")
    typed = " ".join([*names, *(texts[index] for index in shown)]).split()
    pages = pdf_words(pdf)
    assert set(typed) <= {found["text"] for page in pages for found in page}
    for page in pages:
        for found in page:
            assert (
                setup.margin - 0.5 <= found["x0"] <= found["x1"] <= setup.width - setup.margin + 0.5
            )
            assert setup.margin <= found["top"] <= found["bottom"] <= setup.height - setup.margin


@pytest.mark.parametrize("kind", [Kind.SHEET, Kind.STAT_BLOCK, Kind.ENCOUNTER, Kind.OVERVIEW])
def test_the_longest_names_and_largest_numbers_stay_in_their_places(kind):
    longest = "W" * MAX_NAME
    campaign = campaign_of(
        [longest] * 6,
        ["😀é" * 900] * 6,
        role=Role.PC,
        level=100,
        scores=(100, 100, 100, 100),
        player=longest,
        gold=MAX_POINTS,
        tags=tuple(f"tag{n}" for n in range(1000)),
        overrides=tuple(Override(stat.value, MAX_POINTS, longest) for stat in list(Stat)[:11]),
    )
    pages = printout(replace(campaign, name=longest), [Item(kind, "it")], LETTER).pages
    assert longest in text_on(*pages).replace(" ", "")
    for page in pages:
        boxes = [
            (w.x, w.x + width_of(w.text, w.style), w.y - w.style.size * 0.7, w.y, w.text)
            for w in words_on(page)
        ]
        for left, right, top, bottom, text in boxes:
            assert LETTER.margin <= left <= right <= LETTER.width - LETTER.margin + 0.5, text
            assert LETTER.margin <= top <= bottom <= LETTER.height - LETTER.margin, text
        for a, b in combinations(boxes, 2):
            assert a[1] <= b[0] or b[1] <= a[0] or a[3] <= b[2] or b[3] <= a[2], (a, b)
