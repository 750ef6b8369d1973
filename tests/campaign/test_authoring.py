from msgspec.structs import replace

from fragments_desktop.campaign.authoring import (
    as_revised,
    give_entries,
    missing_starters,
    new_entry,
    restore_starters,
)
from fragments_desktop.campaign.library_edits import put_entry, remove_entries
from fragments_desktop.campaign.model import Campaign
from fragments_desktop.campaign.starter import new_campaign, sample_campaign, starter_library
from fragments_desktop.common.record import find
from fragments_desktop.rules.entries import Feat, Gear, Skill
from fragments_desktop.rules.notation_text import effects_text
from fragments_desktop.rules.terms import Origin
from fragments_desktop.storage.integrity import check_campaign

STARTER = starter_library()
MAIL, SNEAK = STARTER.named(Gear, "Chain Mail"), STARTER.named(Skill, "Sneak")


def test_an_entry_changed_back_has_its_origin_again():
    changed = as_revised(replace(MAIL, price=1))
    assert changed.origin is Origin.CUSTOM
    assert as_revised(replace(changed, price=MAIL.price)) == MAIL


def test_new_skills_never_run_out_of_names_that_notation_can_read():
    campaign = Campaign()
    for _ in range(30):
        campaign = put_entry(campaign, new_entry(campaign.library, Skill))
    names = [skill.name.removeprefix("New Skill") for skill in campaign.library.entries]
    assert (names[:2], names[25:28]) == (["", " B"], [" Z", " AA", " AB"])


def test_removing_many_at_once_is_removing_each():
    one_by_one = campaign = sample_campaign()
    doomed = campaign.library.entries[::3]
    for entry in doomed:
        one_by_one = remove_entries(one_by_one, [entry])
    assert remove_entries(campaign, doomed) == one_by_one


def test_an_emptied_library_is_restored_whole():
    emptied = remove_entries(new_campaign(), STARTER.entries)
    assert restore_starters(emptied, missing_starters(emptied.library)).library == STARTER


def test_a_restored_entry_brings_the_skill_that_it_mentions():
    restored = restore_starters(remove_entries(new_campaign(), [MAIL, SNEAK]), [MAIL])
    assert restored.library.by_id[SNEAK.id] == SNEAK
    check_campaign(restored)


def test_a_restored_entry_uses_the_names_that_skills_have_now():
    campaign = put_entry(remove_entries(new_campaign(), [MAIL]), replace(SNEAK, name="Prowl"))
    restored = restore_starters(campaign, [MAIL])
    assert "Prowl -1" in effects_text(
        restored.library.by_id[MAIL.id].effects, restored.library.vocabulary
    )


def test_a_restored_entry_follows_a_skill_that_was_made_again_in_another_case():
    campaign = put_entry(remove_entries(new_campaign(), [MAIL, SNEAK]), Skill(id="x", name="SNEAK"))
    restored = restore_starters(campaign, [MAIL])
    assert "SNEAK -1" in effects_text(
        restored.library.by_id[MAIL.id].effects, restored.library.vocabulary
    )


def test_giving_twice_adds_up_gear_and_nothing_else():
    campaign = sample_campaign()
    gifts = [STARTER.named(Gear, "Plate Armor"), STARTER.named(Feat, "Acidic")]
    ids = [hero.id for hero in campaign.party]
    for hero in give_entries(give_entries(campaign, gifts, ids), gifts, ids).party:
        assert (find(hero.gear, gifts[0].id).quantity, hero.feats.count(gifts[1].id)) == (2, 1)
