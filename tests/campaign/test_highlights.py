from hypothesis import given
from hypothesis import strategies as st

from fragments_desktop.campaign.highlights import excerpt, folded, pieces, search_words


@given(st.text(), st.text(max_size=3))
def test_folding_keeps_positions_and_marking_keeps_the_text(text, query):
    assert len(folded(text)) == len(text)
    assert "".join(run for run, _ in pieces(text, search_words(query))) == text


def test_case_accents_and_curly_apostrophes_do_not_matter():
    marked = pieces("Straße: İlka’s ZOË (x)", search_words("ilka's zoe (X"))
    assert [run for run, hit in marked if hit] == ["İlka’s", "ZOË", "(x"]


def test_an_excerpt_starts_at_a_word_just_before_the_match():
    text = "A long way from the village stands\nthe sunken bell."
    assert excerpt(text, folded(text), ["bell"]) == "…sunken bell."
