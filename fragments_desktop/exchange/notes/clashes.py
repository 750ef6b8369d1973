"""Tells when a vault needs a folder of its own, as it would replace what is not its own."""

from collections.abc import Sequence

from fragments_desktop.campaign.links import Holder, Links, linking
from fragments_desktop.campaign.model import Campaign
from fragments_desktop.campaign.note import Attachment, Note
from fragments_desktop.campaign.notes import attachments_in
from fragments_desktop.exchange.notes.matching import are_alike, file_place, pairs_of, was_renamed
from fragments_desktop.exchange.notes.origins import source_of
from fragments_desktop.exchange.notes.reading import Vault


def is_another_adventure(campaign: Campaign, vault: Vault, mine: dict[str, Note]) -> bool:
    """Whether its Introduction or its map.png would replace one that is not its own.

    A folder's name tells nothing, as two may be called Notes and one may be renamed.
    """
    pairs = list(pairs_of(vault, mine))
    alike = sum(are_alike(old, new) for old, new in pairs)
    unlike, pictures = len(pairs) - alike, replaced_pictures(campaign, vault)
    if any(file_place(old) == file_place(new) for old, new in pairs):
        return not alike and unlike + bool(pictures) > 1
    own = len(mine) - len(pairs)  # Notes that were written here, and may have been exported.
    return unlike > alike + own or (bool(pictures) and 2 * (alike + own) <= len(vault.notes))


def intrudes(campaign: Campaign, vault: Vault, mine: dict[str, Note]) -> bool:
    """Whether it shares a folder with other notes, and now has a file named as one of theirs."""
    pairs, own = list(pairs_of(vault, mine)), {new.id for _, new in its_own(vault, mine)}
    strange = any(new.id not in own and not are_alike(old, new) for old, new in pairs)
    return (strange and 2 * len(own) >= len(pairs)) or _mixes_pictures(campaign, vault, mine)


def its_own(vault: Vault, mine: dict[str, Note]) -> list[tuple[Note, Note]]:
    """The pairs whose note came from this very folder, unless that holds another adventure now."""
    pairs = pairs_of(vault, mine)
    own = [(o, n) for o, n in pairs if file_place(o) == file_place(n) or was_renamed(o, n, vault)]
    return own if any(are_alike(old, new) for old, new in own) else []


def replaced_pictures(campaign: Campaign, vault: Vault) -> list[str]:
    held = {each.path: each.picture for each in campaign.attachments}
    return [new.path for new in vault.attachments if held.get(new.path, new.picture) != new.picture]


def attachments_with(campaign: Campaign, vault: Vault) -> tuple[Attachment, ...]:
    held = {each.path: each for each in campaign.attachments}
    for new in vault.attachments:
        if new.path not in held or held[new.path].picture != new.picture:
            held[new.path] = new
    return tuple(held.values())


def _mixes_pictures(campaign: Campaign, vault: Vault, mine: dict[str, Note]) -> bool:
    """Whether any text would then show a picture that is not its own."""
    if not (campaign.attachments and vault.attachments):
        return False
    held = attachments_with(campaign, vault)
    now, then, alone = Links(campaign), Links(campaign, held), Links(campaign, vault.attachments)

    def lost(holders: Sequence[Holder], links: Links) -> set[Attachment]:
        both = zip(attachments_in(holders, links), attachments_in(holders, then), strict=True)
        return {old for old, new in both if old and not (new and new.picture == old.picture)}

    matched = {old.id for old in mine.values()}
    others = [each for each in linking(campaign) if each.id not in matched]
    imported = [each for each in others if isinstance(each, Note) and each.file]
    strangers = [note for note in imported if lost([note], now) and not source_of(note, vault.root)]
    # The GM's own texts may borrow one of its pictures, and then want the newer one too.
    lent = {each for each in lost([*mine.values()], now) if each.vault is not None}
    written = [each for each in others if not getattr(each, "file", None)]
    return bool(strangers or lost(written, now) - lent or lost(vault.notes, alone))
