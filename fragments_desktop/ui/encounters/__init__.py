"""The Encounters screen: the bestiary, the two sides, and the live forecast."""
