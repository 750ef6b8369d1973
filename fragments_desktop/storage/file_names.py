"""File names that are legal on Windows, macOS and Linux alike."""


def legal_file_name(name: str, suffix: str) -> str:
    """A name to suggest for a file about `name`. `suffix` includes its dot."""
    from pathvalidate import sanitize_filename

    legal = sanitize_filename(name.encode(errors="ignore").decode(), " ", max_len=120)
    # Tidying may uncover a name that Windows reserves, as in "CON?".
    return (sanitize_filename(" ".join(legal.split()).strip(". ")) or "Untitled") + suffix
