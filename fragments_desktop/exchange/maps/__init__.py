"""Maps in and out: Universal VTT files and plain pictures."""
