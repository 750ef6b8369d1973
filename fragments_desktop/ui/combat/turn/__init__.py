"""The card of whoever is acting: Initiative, its abilities, and the forms that use them."""
