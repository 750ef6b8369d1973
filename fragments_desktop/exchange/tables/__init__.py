"""Tables in and out.

`reading` makes sheets of text from a file or a paste, `layout` finds the header and the kind,
`planning` works out what the rows would do to a campaign, and `export` writes the same columns.
"""
