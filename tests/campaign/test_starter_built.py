from fragments_desktop.campaign.starter import BUILT
from fragments_desktop.campaign.starter_build import built


def test_the_built_starter_content_is_that_of_its_sources():
    stale = BUILT.read_bytes().splitlines() != built().splitlines()
    assert not stale, "Run python -m fragments_desktop.campaign.starter_build"
