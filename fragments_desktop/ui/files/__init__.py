"""Opening, saving and never losing a campaign, and the page that the app starts on."""
