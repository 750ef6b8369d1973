"""Passing creatures, encounters and Library entries from one campaign to another."""
