"""Planning game nights, and telling which is next and what the last one left."""

from collections.abc import Callable, Iterable, Sequence
from datetime import date, datetime, timedelta

from msgspec.structs import replace

from fragments_desktop.campaign.encounter import Encounter
from fragments_desktop.campaign.model import Campaign
from fragments_desktop.campaign.night import MAX_PARTS, Night, Part, Purpose
from fragments_desktop.campaign.note import Note
from fragments_desktop.common.errors import InputError
from fragments_desktop.common.record import checked, find, new_id, put, without
from fragments_desktop.common.words import listed, name_key

_SMALL_HOURS = timedelta(hours=6)


def today() -> date:
    """A night that runs past midnight is still tonight."""
    return (datetime.now().astimezone() - _SMALL_HOURS).date()


def next_night(campaign: Campaign) -> Night | None:
    """Tonight's, or the soonest to come, or else the last one planned if it has no date."""
    now, nights = today(), campaign.nights
    if coming := [night for night in nights if night.date and night.date >= now]:
        return min(coming, key=lambda night: night.date or now)
    return nights[-1] if nights and not nights[-1].date else None


def chosen_night(campaign: Campaign, selected: Sequence[str]) -> Night | None:
    return find(campaign.nights, selected[0]) if selected else next_night(campaign)


def night_named(campaign: Campaign, name: str) -> Night:
    """By its name, or by its date as in 2031-05-17."""
    key = name_key(name)
    found = [n for n in campaign.nights if key in (name_key(n.name), n.date and str(n.date))]
    if len(found) == 1:
        return found[0]
    if found:
        raise InputError(f"{len(found)} game nights go by “{name}”. Rename all but one.")
    known = [f"“{each}”" for night in campaign.nights if (each := night.name or night.date)]
    hint = f" Try {listed(known, 'or')}." if known else ""
    raise InputError(f"No game night has the name or the date “{name}”.{hint}")


def new_night(campaign: Campaign) -> Night:
    """Not yet in the campaign. It is a week after the last, if that is still to come."""
    last = max((night.date for night in campaign.nights if night.date), default=None)
    week = timedelta(weeks=1)
    usual = last + week if last and today() - week <= last <= date.max - week else None
    return Night(id=new_id(), date=usual)


def put_night(campaign: Campaign, night: Night) -> Campaign:
    if len(night.parts) > MAX_PARTS:
        raise InputError(f"A game night holds at most {MAX_PARTS} notes, encounters and rests.")
    return replace(campaign, nights=put(campaign.nights, checked(night, "The game night")))


def remove_night(campaign: Campaign, night_id: str) -> Campaign:
    return replace(campaign, nights=without(campaign.nights, [night_id]))


def new_part(purpose: Purpose, subject: str = "") -> Part:
    return Part(new_id(), purpose, subject)


def with_parts(night: Night, parts: Sequence[Part], after: str = "") -> Night:
    """After the part with that id, or else at the end."""
    old = night.parts
    at = next((index + 1 for index, part in enumerate(old) if part.id == after), len(old))
    return replace(night, parts=(*old[:at], *parts, *old[at:]))


def without_part(night: Night, part: Part) -> Night:
    return replace(night, parts=without(night.parts, [part.id]))


def swapped(night: Night, one: Part, other: Part) -> Night:
    trade = {one.id: other, other.id: one}
    return replace(night, parts=tuple(trade.get(part.id, part) for part in night.parts))


def unplanned(campaign: Campaign, gone: Callable[[Part], bool]) -> Campaign:
    """With those parts out of every night, as their subjects are being deleted."""
    nights = tuple(
        replace(night, parts=tuple(part for part in night.parts if not gone(part)))
        if any(map(gone, night.parts))
        else night
        for night in campaign.nights
    )
    return replace(campaign, nights=nights)


def subject_of(campaign: Campaign, part: Part) -> Note | Encounter | None:
    """None for a rest."""
    if part.is_note:
        return find(campaign.notes, part.subject)
    return find(campaign.encounters, part.subject)


def is_fought(campaign: Campaign, part: Part) -> bool:
    subject = subject_of(campaign, part) if part.purpose is Purpose.ENCOUNTER else None
    return isinstance(subject, Encounter) and subject.fought


def still_to_play(campaign: Campaign, parts: Iterable[Part]) -> list[Part]:
    return [part for part in parts if not is_fought(campaign, part)]


def night_before(campaign: Campaign, night: Night) -> Night | None:
    """The last that was planned before it and has something in it."""
    earlier = campaign.nights[: campaign.nights.index(night)]
    return next((each for each in reversed(earlier) if each.parts), None)


def remaining(campaign: Campaign, night: Night) -> Sequence[Part]:
    """All that follows the last encounter that was fought."""
    fought = (at for at, part in enumerate(night.parts, start=1) if is_fought(campaign, part))
    return night.parts[max(fought, default=0) :]


def not_reached(campaign: Campaign, night: Night) -> list[Part]:
    """What remains of it and any encounter that was passed over, as parts for another night."""
    rest = remaining(campaign, night)
    left = (part for part in night.parts if part.purpose is Purpose.ENCOUNTER or part in rest)
    found = [new_part(part.purpose, part.subject) for part in still_to_play(campaign, left)]
    return found if any(part.subject for part in found) else []
