"""The Notes screen: the campaign's own pages."""
