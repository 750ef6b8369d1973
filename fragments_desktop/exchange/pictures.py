"""Takes a picture in, if it is whole and within the limits. Nothing here decodes one."""

from fragments_desktop.campaign.picture import Picture
from fragments_desktop.common.errors import InputError
from fragments_desktop.storage.picture_headers import is_whole, picture_problem

# The last three are taken only so that the GM hears why they cannot be read.
SUFFIXES = (".png", ".jpg", ".jpeg", ".jfif", ".jpe", ".webp", ".heic", ".heif", ".avif")


def sound_picture(image: bytes, subject: str = "It") -> Picture:
    """Raises `InputError` with a sentence that starts with `subject`."""
    if problem := picture_problem(image):
        raise InputError(f"{subject} {problem}.")
    if not is_whole(image):
        raise InputError(f"{subject} is damaged or cut short.")
    return Picture.of(image)
