"""What the players are handed, on paper or on their screen. It holds nothing else."""

from msgspec import Struct

from fragments_desktop.campaign.links import Links, Prose
from fragments_desktop.campaign.model import Campaign
from fragments_desktop.campaign.note import Note
from fragments_desktop.campaign.picture import Picture
from fragments_desktop.markup.blocks import Blocks, Heading, Image, lines_of, words
from fragments_desktop.markup.players import for_players


class Handout(Struct, frozen=True):
    title: str = ""
    blocks: Blocks = ()
    pictures: dict[Image, Picture] = {}  # Those of the blocks that are not missing.

    def picture(self, image: Image) -> Picture | None:
        return self.pictures.get(image)


def note_handout(campaign: Campaign, note: Note) -> Handout:
    """A top heading that opens it is its title, so that the GM's name for it can stay unsaid."""
    title, blocks = note.title, for_players(Prose.of(note).blocks(campaign))
    match blocks:
        case (Heading(level=1, runs=runs), *rest) if not any(run.means for run in runs):
            title, blocks = words(runs).strip(), tuple(rest)
    links = Links(campaign)
    images = (run.means for runs in lines_of(blocks) for run in runs)
    found = {each: links.picture(each, note.folder) for each in images if isinstance(each, Image)}
    return Handout(title, blocks, {image: each for image, each in found.items() if each})
