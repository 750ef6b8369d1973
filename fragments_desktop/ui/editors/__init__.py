"""Editors that several screens share: of entries, effects, attacks, abilities and nights."""
