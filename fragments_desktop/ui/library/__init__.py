"""The Library screen: entries and their forms, House Rules and the rules reference."""
