"""The Creatures screen: the list, the sheet, and making and growing characters."""
