"""Copying a starter creature into a campaign, with the entries that it needs."""

import pytest
from msgspec.structs import replace

from fragments_desktop.campaign.creatures import creature_named, put_creature
from fragments_desktop.campaign.library_edits import put_entry, with_rules
from fragments_desktop.campaign.model import Campaign
from fragments_desktop.campaign.starter import (
    adopt,
    lookup,
    new_campaign,
    starter_bestiary,
    starter_library,
    unused_bestiary,
)
from fragments_desktop.rules.entries import (
    Condition,
    Feat,
    Scar,
    Skill,
)
from fragments_desktop.rules.flags import flags
from fragments_desktop.rules.house_rules import HouseRules
from fragments_desktop.rules.library import Library
from fragments_desktop.rules.notation import parse_attacks, parse_effects
from fragments_desktop.rules.notation_text import attacks_text, effects_text
from fragments_desktop.rules.terms import (
    Attribute,
)
from fragments_desktop.rules.vitals import is_restored
from tests.cases import creature, effects

LIBRARY, BESTIARY, NEW = starter_library(), starter_bestiary(), new_campaign()
ADDER, ACID_OOZE = "creature-fen-adder", "creature-vitriol-ooze"


def test_a_new_campaign_offers_the_whole_bestiary_and_holds_none_of_it():
    assert (NEW.creatures, NEW.library) == ((), LIBRARY)
    assert unused_bestiary(NEW) == list(BESTIARY)


def test_a_starter_creature_is_hidden_by_its_copy_or_its_name():
    campaign = adopt(NEW, [ADDER])
    campaign = put_creature(campaign, replace(campaign.creatures[0], name="Hissing Sid"))
    campaign = put_creature(campaign, creature("bog  TROLL"))
    hidden = set(BESTIARY) - set(unused_bestiary(campaign))
    assert {c.name for c in hidden} == {"Fen Adder", "Bog Troll"}


def test_adopting_copies_once_and_ignores_other_ids():
    campaign = adopt(NEW, [ADDER, "nobody", ADDER])
    assert [c.id for c in campaign.creatures] == [ADDER]
    assert campaign.library is LIBRARY
    assert adopt(campaign, [ADDER, "nobody"]) is campaign


def test_adopting_brings_only_what_is_held_or_mentioned():
    campaign = adopt(Campaign(), [ADDER])
    assert {e.name for e in campaign.library.entries} == {"Light Step", "Sneak", "Poisoned"}


@pytest.mark.parametrize("made", BESTIARY, ids=lambda made: made.name)
def test_every_creature_is_whole_in_an_empty_library(made):
    campaign = adopt(Campaign(), [made.id])
    stats, words = campaign.statistics(campaign.creatures[0]), campaign.library.vocabulary
    assert stats.creature == made == lookup(Campaign(), made.id).creature
    assert flags(stats) == []
    for source in stats.sources:
        assert parse_effects(effects_text(source.effects, words), words) == source.effects
        assert parse_attacks(attacks_text(source.attacks, words), words) == source.attacks


def test_adopting_reuses_the_gms_entries_of_the_same_name():
    mine = (
        Feat(id="mine", name="TOUGHNESS", effects=effects("Max HP +100")),
        Condition(id="rot", name="corroded"),
    )
    before = Campaign(library=Library(mine))
    campaign = adopt(before, [ACID_OOZE])
    ooze = creature_named(campaign, "Vitriol Ooze")
    assert "mine" in ooze.feats
    assert "feat-toughness" not in campaign.library.by_id
    assert ooze.attacks[0].inflicts[0].condition == "rot"
    assert ooze.hp == 4 * 16 + 100
    assert lookup(before, ACID_OOZE).creature == ooze


def test_adopting_follows_the_gms_renames():
    campaign = put_entry(NEW, replace(LIBRARY.named(Condition, "Poisoned"), name="Envenomed"))
    campaign = put_entry(campaign, replace(LIBRARY.named(Skill, "Climb"), name="Scale"))
    spider = lookup(campaign, "creature-canopy-spider")
    assert spider.attacks[0].riders == ("Envenomed 3 for 3 Rounds",)
    assert spider.skills["Scale"].advantage == 1
    assert spider.library is campaign.library


def test_an_id_taken_by_another_kind_of_entry_is_left_alone():
    squatter = Scar(id="skill-feat-light-step", name="Squatter")
    campaign = adopt(Campaign(library=Library((squatter,))), [ADDER])
    assert campaign.library.by_id[squatter.id] == squatter
    assert campaign.statistics(campaign.creatures[0]).skills["Sneak"].bonus.total == 1 + 8 + 2


def test_lookup_uses_the_campaigns_rules_and_prefers_its_own_copy():
    campaign = with_rules(NEW, HouseRules(energy_attribute=Attribute.MND))
    stats = lookup(campaign, ADDER)
    assert is_restored(stats)
    assert stats.creature.energy == 1 + 2
    campaign = put_creature(campaign, replace(stats.creature, level=7))
    assert lookup(campaign, ADDER).creature.level == 7
    assert lookup(campaign, "nobody") is None
