"""What every layer needs and the game does not define: errors, records, limits and words."""
