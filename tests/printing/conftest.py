import pytest

from fragments_desktop.campaign.starter import sample_campaign


@pytest.fixture(autouse=True)
def _application(qapp, few_printed_fights):
    """Measuring text needs one."""


@pytest.fixture
def campaign():
    return sample_campaign()
