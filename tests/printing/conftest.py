import pytest

from fragments_desktop.campaign.starter import sample_campaign


@pytest.fixture(autouse=True)
def _application(qapp):
    """Measuring text needs one."""


@pytest.fixture
def campaign():
    return sample_campaign()
