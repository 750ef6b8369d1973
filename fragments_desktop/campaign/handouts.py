"""What the players are handed, on paper or on their screen. It holds nothing else."""

import re

from msgspec import Struct

from fragments_desktop.campaign.links import Links, Prose
from fragments_desktop.campaign.model import Campaign
from fragments_desktop.campaign.note import Note
from fragments_desktop.campaign.picture import Picture
from fragments_desktop.markup.blocks import Blocks, Heading, Image, lines_of, words
from fragments_desktop.markup.hiding import hidden
from fragments_desktop.markup.players import for_players

_WORD = re.compile(r"\w+|\S")


class Handout(Struct, frozen=True):
    title: str = ""
    blocks: Blocks = ()
    pictures: dict[Image, Picture] = {}  # Those of the blocks that are not missing.

    def picture(self, image: Image) -> Picture | None:
        return self.pictures.get(image)

    @property
    def lone_picture(self) -> Picture | None:
        """If that is all that it has."""
        only = self.blocks[0] if len(self.blocks) == 1 else None
        return self.picture(only) if isinstance(only, Image) and not only.caption else None

    def is_part_of(self, other: "Handout") -> bool:
        """Whether all its pictures, and all its words in their order, are in the other."""
        theirs = iter(_words_in(other.blocks))
        return (
            self.title == other.title
            and {each.id for each in self.pictures.values()}
            <= {each.id for each in other.pictures.values()}
            and all(word in theirs for word in _words_in(self.blocks))
        )


def picture_handout(picture: Picture) -> Handout:
    image = Image("")
    return Handout("", (image,), {image: picture})


def leaves_plain(note: Note) -> bool:
    """To the players, or to a file. A secret or a tag in a plain text was still meant as one."""
    return note.plain and not hidden(note.text).marked


def players_blocks(campaign: Campaign, note: Note) -> Blocks:
    return for_players(Prose(note.text, leaves_plain(note)).blocks(campaign))


def note_handout(campaign: Campaign, note: Note) -> Handout:
    """A top heading that opens it is its title, so that the GM's name for it can stay unsaid."""
    title, blocks = note.title, players_blocks(campaign, note)
    match blocks:
        case (Heading(level=1, runs=runs), *rest) if not any(run.means for run in runs):
            title, blocks = words(runs).strip(), tuple(rest)
    return Handout(title, blocks, pictures_of(campaign, blocks, note.folder))


def pictures_of(campaign: Campaign, blocks: Blocks, folder: str) -> dict[Image, Picture]:
    links = Links(campaign)
    images = (run.means for runs in lines_of(blocks) for run in runs)
    found = {each: links.picture(each, folder) for each in images if isinstance(each, Image)}
    return {image: each for image, each in found.items() if each}


def has_secrets(campaign: Campaign, note: Note) -> bool:
    blocks = Prose.of(note).blocks(campaign)
    shown = players_blocks(campaign, note)
    same_words = _words_in(blocks) == _words_in(shown)
    return not same_words or len([*lines_of(blocks)]) != len([*lines_of(shown)])


def _words_in(blocks: Blocks) -> list[str]:
    return [word for runs in lines_of(blocks) for word in _WORD.findall(words(runs))]
