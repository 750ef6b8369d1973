"""A small campaign with every kind of record.

`python -m tests.storage.everything` writes it to tests/data as the fixture of the current format
version. The fixture of a released version is never written again.
"""

import struct
import zlib
from datetime import date

from msgspec.structs import replace

from fragments_desktop.campaign.corrections import corrected, last_result
from fragments_desktop.campaign.creatures import put_creatures
from fragments_desktop.campaign.encounter import Encounter
from fragments_desktop.campaign.fights import put_fight
from fragments_desktop.campaign.library_edits import put_entries
from fragments_desktop.campaign.loot import Pile, Spoils, Stash
from fragments_desktop.campaign.map import Backdrop, Map, MapLabel
from fragments_desktop.campaign.model import Printed
from fragments_desktop.campaign.night import Night, Part, Purpose
from fragments_desktop.campaign.note import Attachment, Note, NoteFile
from fragments_desktop.campaign.picture import Picture
from fragments_desktop.engine.combatant import Stance
from fragments_desktop.engine.commands import Leave, Move, Reveal, SetFog, SetStance
from fragments_desktop.engine.scene import Fog
from fragments_desktop.rules.abilities import Ability, Focus, Heal, Targets, Trigger, When, Who
from fragments_desktop.rules.creature import Carried, Override, Suffered
from fragments_desktop.rules.effects import Burrowing, Flying
from fragments_desktop.rules.entries import Feat, Minimum, SkillFeat, Spell, SpellEffect, Strength
from fragments_desktop.rules.layout import Barrier, Layout, Wall
from fragments_desktop.rules.terms import Attribute
from fragments_desktop.rules.usage import Area, Limit, Shape
from fragments_desktop.storage.campaign_file import VERSION
from tests.cases import DATA, attacks, creature, effects
from tests.engine.table import (
    campaign_of,
    dice,
    do,
    ids,
    in_order,
    pc,
    row,
    started,
    typed,
    use,
    who,
)
from tests.saving import save_campaign


def png(width=2, height=2):
    """Its pixels are those of a 2 by 2 picture, whatever its header says."""

    def chunk(kind, body):
        return (
            struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))
        )

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 0, 0, 0, 0))
    pixels = chunk(b"IDAT", zlib.compress(b"\0\x40\xc0\0\xc0\x40", level=0))
    return b"\x89PNG\r\n\x1a\n" + header + pixels + chunk(b"IEND", b"")


PICTURE = Picture.of(png())
CAVE = Map(
    id="cave",
    name="The Cave",
    layout=Layout(
        columns=5,
        rows=3,
        ground=("....#", ".:~..", "....."),
        walls=(
            Wall((4.0, 0.0), (4.0, 1.0)),
            Wall((4.0, 1.0), (4.0, 2.0), Barrier.DOOR, locked=True),
        ),
    ),
    backdrop=Backdrop(PICTURE.id, 5.25, 3.0, left=-0.25),
    labels=(MapLabel("Pit", (1.5, 1.5)),),
)


def everything():
    feats = [
        Feat(
            id="brute",
            name="Brute",
            minimums=(Minimum(Attribute.STR, 7),),
            requires=(("A Feat to come",),),
            effects=effects("Max HP +2 per Level; Extra Damage 1d4 Fire; Spellcasting 2"),
        ),
        SkillFeat(id="scary", name="Scary", effects=effects("Intimidate uses STR")),
        SpellEffect(id="soothe", name="Soothe", strengths=(Strength(1, (Heal("1d6"),)),)),
        Spell(id="balm", name="Balm", spell_effect="soothe", area=1, shape=Shape.CONE),
    ]
    hero = pc(
        "Łucja",
        id="lucja",
        level=3,
        scores=(8, 6, 3, 5),
        has="Max DEX 5; Advantage on Climb; Disadvantage on Sneak",
        feats=("brute", "scary"),
        spells=("mend", "balm"),
        spell_effects=("soothe",),
        scars=("limp",),
        gear=(Carried("bomb", 2), Carried("stone", equipped=True)),
        conditions=(Suffered("dazed"),),
        overrides=(
            Override("Speed", 35, "Winged boots"),
            Override("Attack", 9, "", "bomb", "Bomb"),
        ),
        backstory='Born in Жар.\nSays "no": often.',
        portrait=png(),
    )
    howl = Ability(
        name="Howl",
        kind=When.REACTION,
        trigger=Trigger.HIT,
        limit=Limit(2),
        targets=Targets(Who.AREA, area=Area(Shape.CONE, 15)),
        steps=(Focus(),),
    )
    wolf = replace(
        creature("Wolf", id="wolf", level=2),
        attacks=attacks("Bite: melee 1d6, Bleeding 1"),
        abilities=(howl,),
        effects=(*effects("Resist Cold 2; Vuln Fire 1; Immune Poison"), Flying(), Burrowing()),
    )
    hero = replace(hero, effects=(*hero.effects, *effects("Beast Companion up to Level 3")))
    dog = replace(creature("Dog", id="dog"), owner=hero.id)
    campaign = put_creatures(put_entries(campaign_of(), feats), [hero, wolf, dog])
    campaign = replace(campaign, maps=(CAVE,), pictures=(PICTURE,))
    members = (row(hero), row(wolf, count=3))
    fight = in_order(started(campaign, *members, map="cave"), "Łucja", "Wolf 1", "Wolf 2")
    fight = do(fight, Leave(ids(fight, "Wolf 3")))
    fight = typed(fight, "Wolf 2", 'hazard 1 Tide: remind "It rises"', 1)
    fight = do(fight, Move(fight.turn, ((2, 0),)))
    fight = use(fight, "Łucja", "Bomb", "Wolf 1", faces=(15, 1, 1, 1))
    fight = corrected(fight, last_result(fight), dice(), None, 4)
    fight = do(fight, Reveal(((0, 0),)))
    fight = do(fight, SetFog(fog=Fog.SIGHT, shown=True, held=True))
    fight = typed(fight, "Wolf 2", "dazed for 1 round")
    fight = typed(fight, "Wolf 2", "show mark has the key, roof falls in 3")
    fight = do(fight, SetStance(ids(fight, "Wolf 1"), who(fight, "Wolf 2").id, Stance.ENEMY))
    den = Encounter(id="den", name="The Den", members=members, map="cave", reward=30)
    items = (Carried(hero.gear[0].id, 2),)
    return replace(
        put_fight(campaign, replace(fight, id="fight", encounter="den", reward_items=items)),
        name="Everything",
        encounters=(replace(den, reward_items=items, fought=True),),
        stash=Stash(gold=12, gear=items),
        spoils=Spoils(
            piles=(Pile(id="pile", name="Wolf ×2", gold=3, gear=items),),
            fallen=("dog",),
            recap="plot",
            recapped=("pile",),
        ),
        notes=(
            Note(id="plot", title="Plot", folder="Act 1", text="[[The Den]] ![[cave.png]]"),
            Note(id="old", title="Old", text="*The miller* did it.", plain=True),
            Note(
                id="read",
                title="Read",
                file=NoteFile(
                    path="Read.md", digest="0f", place="1e", modified=1.5, crlf=True, vault="Art"
                ),
            ),
        ),
        folders=("Act 2",),
        attachments=(Attachment(name="cave.png", folder="Art", picture=PICTURE.id, vault="Art"),),
        nights=(
            Night(
                id="first",
                name="First",
                date=date(2031, 5, 17),
                parts=(
                    Part("a", Purpose.NOTE, "plot"),
                    Part("b", Purpose.ENCOUNTER, "den"),
                    Part("c", Purpose.REST),
                    Part("d", Purpose.HANDOUT, "old"),
                ),
                pause=False,
            ),
        ),
        printed=(Printed("lucja", "0123abcd"),),
    )


if __name__ == "__main__":
    save_campaign(everything(), DATA / f"campaign-v{VERSION}.json")
