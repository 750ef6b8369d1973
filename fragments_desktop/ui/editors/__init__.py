"""Forms for Library entries, effects and attacks, shared by the Library and the sheet."""
