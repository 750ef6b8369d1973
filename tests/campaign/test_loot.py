"""Loot is neither made nor lost, from the reward and the fallen to the stash and the sheets."""

import random
from collections import Counter
from contextlib import suppress

import pytest
from msgspec.structs import replace

from fragments_desktop.campaign import aftermath, looting
from fragments_desktop.campaign.aftermath import Settlement, end_fight
from fragments_desktop.campaign.creatures import put_creature, remove_creatures
from fragments_desktop.campaign.encounters import duplicate_encounter
from fragments_desktop.campaign.fights import put_fight, refresh_fight
from fragments_desktop.campaign.library_edits import put_entry, remove_entries, users_of
from fragments_desktop.campaign.links import Links, Prose
from fragments_desktop.campaign.loot import Pile, Spoils, Stash
from fragments_desktop.campaign.looting import GOLD, STASH, Lot
from fragments_desktop.campaign.recap import with_late_loot
from fragments_desktop.common.errors import InputError
from fragments_desktop.engine.commands import Leave
from fragments_desktop.exchange.sharing.parcel import pack
from fragments_desktop.exchange.sharing.receiving import Answer, arrivals, received
from fragments_desktop.markup.players import for_players
from fragments_desktop.rules.creature import Carried
from fragments_desktop.storage.integrity import check_campaign
from tests.campaign.den import (
    AXE,
    CAMPAIGN,
    DAY,
    DEN,
    KIT,
    ROOK,
    ROWS,
    THUG,
    ended,
    fought,
    spoils,
)
from tests.engine.table import campaign_of, do, ids, typed, use


def everything(campaign):
    return [lot for h in (*looting.to_take(campaign), *looting.takers(campaign)) for lot in h.lots]


def totals(campaign):
    return sum((Counter({lot.item: lot.quantity}) for lot in everything(campaign)), Counter())


def test_each_fallen_copy_leaves_what_it_had_left_and_those_who_stand_or_fled_leave_nothing():
    fight = use(fought(), "Thug 1", "Potion", "Thug 1", faces=(1, 1))
    fight = do(fight, Leave(ids(fight, "Thug 3")))
    for name in ("Thug 1", "Thug 2", "Rook"):
        fight = typed(fight, name, "=0")
    after = ended(fight)
    assert spoils(after) == [
        ("Reward", "9 Gold", "Axe ×2"),
        ("Thug ×2", "6 Gold", "Potion ×3", "Axe ×2"),
        ("Rook", "45 Gold", "Potion ×2", "Axe"),
    ]
    lots = [lot for each in looting.to_take(after) for lot in each.lots]
    after = looting.moved(after, lots, STASH)
    assert after.stash == Stash(gold=60, gear=(Carried("axe", 5), Carried("potion", 5)))
    rook, thug = after.creature_by_id["Rook"], after.creature_by_id["Thug"]
    assert (rook.gold, rook.gear, thug.gold, thug.gear, spoils(after)) == (0, (), 3, KIT, [])


def test_a_body_that_was_cleared_from_the_tracker_still_leaves_loot_and_counts_as_fallen():
    fight = fought("Thug 1", "Thug 2")
    cleared = do(fight, Leave(ids(fight, "Thug 1", "Thug 2")))
    after, same = ended(cleared, recap=DAY), ended(fight, recap=DAY)
    assert spoils(after)[1] == ("Thug ×2", "6 Gold", "Potion ×4", "Axe ×2")
    assert after.notes[-1].text == same.notes[-1].text
    check_campaign(put_fight(CAMPAIGN, cleared))


def test_gear_that_changes_hands_during_a_fight_is_counted_once():
    fight = use(fought(), "Ann", "Potion", "Ann", faces=(1, 1))
    during = put_fight(CAMPAIGN, fight)
    for giver, taker in (("Ann", "Bo"), ("Bo", "Ann"), ("Ann", "Bo")):
        during = looting.moved(during, [Lot(f"sheet:{giver}", "potion", 1)], f"sheet:{taker}")
    fight = use(refresh_fight(during, during.fights[0]), "Bo", "Potion", "Bo", faces=(1, 1))
    assert totals(ended(fight, during))["potion"] == 0


def test_the_reward_is_split_to_the_last_coin_among_the_living_and_its_items_are_stashed():
    after = ended(fought(), hand_out=True)
    assert [each.gold for each in after.party] == [5, 4]
    assert (after.stash.gear, after.encounters) == (DEN.reward_items, (replace(DEN, fought=True),))
    assert not duplicate_encounter(after, after.encounters[0]).fought
    after = ended(typed(fought(), "Bo", "99"), hand_out=True)
    assert [each.gold for each in after.party] == [9, 0]


def test_the_reward_is_withheld_after_a_defeat_or_a_second_time():
    assert aftermath.reward_withheld(CAMPAIGN, fought()) == ""
    assert "lost" in aftermath.reward_withheld(CAMPAIGN, fought("Ann", "Bo"))
    assert "before" in aftermath.reward_withheld(ended(fought()), fought())


def test_older_spoils_outlast_the_next_fight_and_an_npc_who_gets_up_leaves_them():
    first = ended(fought("Thug 1", "Rook"), hand_out=True)
    second = ended(fought("Thug 1", "Thug 2", campaign=first), first, hand_out=True)
    assert [each[0] for each in spoils(second)] == ["Thug ×2", "Thug", "Rook"]
    healed = put_creature(second, replace(second.creature_by_id["Rook"], hp=1))
    assert spoils(healed) == spoils(remove_creatures(second, ["Rook"])) == spoils(second)[:2]


def test_an_item_arrives_unequipped_and_counts_towards_bulk():
    axe = Lot("sheet:Ann", "axe", 1)
    bo = looting.holder(CAMPAIGN, "sheet:Bo")
    assert looting.load(CAMPAIGN, bo, [axe]) == (f"2 of {bo.capacity} Bulk", False)
    assert looting.load(CAMPAIGN, bo, [axe] * 50)[1]
    after = looting.moved(CAMPAIGN, [axe], bo.key)
    assert [each.gear for each in after.party] == [KIT[:1], (Carried("axe"),)]


def test_a_potion_drunk_in_an_open_fight_cannot_be_given_away():
    campaign = put_fight(CAMPAIGN, use(fought(), "Ann", "Potion", "Ann", faces=(1, 1)))
    with pytest.raises(InputError, match="Ann does not have Potion ×2"):
        looting.moved(campaign, [Lot("sheet:Ann", "potion", 2)], STASH)
    campaign = looting.moved(campaign, [Lot("sheet:Ann", "potion", 1)], STASH)
    assert totals(end_fight(campaign, campaign.fights[0], Settlement()))["potion"] == 1


def test_a_sale_pays_the_owner_or_else_the_stash():
    after = ended(fought("Rook"))
    lots = [Lot("sheet:Ann", "axe", 1), Lot("sheet:Rook", "axe", 1)]
    after = looting.sold(after, [*lots, *looting.to_take(after)[0].lots])
    assert (after.party[0].gold, after.stash.gold) == (5, 16)  # Two axes fetch 11, not 10.
    assert spoils(after) == [("Reward", "9 Gold"), ("Rook", "45 Gold", "Potion ×2")]


def test_old_spoils_are_never_dropped_to_make_room():
    piles = tuple(Pile(id=str(n), name="Old", gold=1) for n in range(1_000))
    with pytest.raises(InputError, match="at most 1,000 piles"):
        ended(fought(), replace(CAMPAIGN, spoils=Spoils(piles=piles)))


def test_nothing_is_lost_at_the_limits():
    full = replace(CAMPAIGN, stash=Stash(gold=999_999_999, gear=(Carried("axe", 9_999),)))
    full = put_creature(full, replace(THUG, gear=(Carried("axe", 4_000),)))
    after = ended(fought("Thug 1", "Thug 2", "Thug 3", campaign=full), full, hand_out=True)
    assert spoils(after) == [
        ("Reward", "Axe ×2"),
        ("Thug ×2", "6 Gold", "Axe ×8,000"),
        ("Thug", "3 Gold", "Axe ×4,000"),
    ]
    for item, limit in (("axe", "9,999 of Axe"), (GOLD, "999,999,999 Gold")):
        with pytest.raises(InputError, match=f"The stash can hold at most {limit}"):
            looting.moved(after, [Lot("sheet:Ann", item, 1)], STASH)


def test_no_run_of_moves_and_splits_changes_the_totals():
    rng, campaign = random.Random(4), ended(fought("Thug 1", "Thug 2", "Rook"))
    start = totals(campaign)
    for _ in range(200):
        lot = rng.choice(everything(campaign))
        lot = replace(lot, quantity=rng.randint(1, lot.quantity + 1))
        keys = [each.key for each in (*looting.takers(campaign), *looting.to_take(campaign))]
        with suppress(InputError):
            if lot.item == GOLD and rng.random() < 0.5:
                campaign = looting.split(campaign, [lot], lot.quantity, rng.sample(keys, 2))
            else:
                campaign = looting.moved(campaign, [lot], rng.choice(keys))
        assert totals(campaign) == start
    check_campaign(campaign)


def test_deleted_gear_leaves_rewards_spoils_the_stash_and_open_fights():
    campaign = ended(fought("Thug 1"), hand_out=True)
    users = users_of(campaign, AXE)
    assert (users.encounters, users.loot) == (campaign.encounters, True)
    bare = remove_entries(campaign, [AXE])
    assert "axe" not in totals(ended(fought("Thug 1"), bare))
    assert bare.encounters[0].reward_items == ()
    with pytest.raises(InputError, match="Den”, reward items: the Library has no Gear"):
        check_campaign(replace(bare, encounters=(DEN,)))
    with pytest.raises(InputError, match="The stash: the Library has no Gear"):
        check_campaign(replace(bare, stash=campaign.stash))


def test_a_shared_encounter_brings_its_reward_and_leaves_the_fought_mark_alone():
    played = replace(CAMPAIGN, encounters=(replace(DEN, members=(), fought=True),))
    parcel = pack(played, encounters=["den"])
    assert parcel.entries == (AXE,)
    other = put_entry(campaign_of(), replace(AXE, id="own"))
    [den] = received(other, parcel, arrivals(other, parcel), {}).encounters
    assert (den.reward_items, den.fought) == ((Carried("own", 2),), False)
    found = arrivals(played, parcel)
    assert not found[0].differences
    assert received(played, parcel, found, {"0": Answer.THEIRS}).encounters[0].fought


def test_the_recap_is_short_dated_and_linked():
    fight = typed(fought("Thug 1", "Thug 2"), "Rook", "99")
    [note] = ended(do(fight, Leave(ids(fight, "Thug 3", "Thug 4"))), hand_out=True, recap=DAY).notes
    assert (note.title, note.folder) == ("2031-03-07 Den", "Recaps")
    assert note.text.splitlines() == [
        "2031-03-07, [[Den]]. The party won after 1 Round.",
        "",
        "- **Party:** [[Ann]] and [[Bo]]",
        "- **Foes:** [[Rook]] and [[Thug]] ×2",
        "- **Dead:** [[Rook]]",
        "- **Incapacitated:** [[Thug]] ×2",
        "- **Left the fight:** Thug ×2",
        "- **Loot:** 5 Gold to [[Ann]]; 4 Gold to [[Bo]]; Axe ×2 to the stash",
    ]
    [told] = ended(fight, recap=DAY, blow_by_blow=True).notes
    assert "> [!secret] Blow by blow\n>\n> ### Round 1\n" in told.text
    assert "\n> - Rook loses 99 HP" in told.text


def test_a_recap_takes_no_loot_of_an_earlier_fight():
    first = ended(fought("Thug 1"), recap=DAY)
    older = looting.to_take(first)[0].lots
    both = ended(fought("Thug 2", campaign=first), first, recap=DAY)
    assert with_late_loot(both, looting.moved(both, older, STASH)).notes == both.notes


def test_the_recap_gives_the_players_no_disguise_away_and_no_foe_they_never_saw():
    rows = (ROWS[0], replace(ROWS[2], hidden=True), replace(ROWS[3], name="Hooded *one*"))
    campaign = replace(CAMPAIGN, encounters=(replace(DEN, members=rows),))
    after = ended(fought(campaign=campaign), campaign, recap=DAY, blow_by_blow=True)
    [note] = after.notes
    assert Links(after).mentions(ROOK) == Links(after).mentions(THUG) == [note]
    shown = repr(for_players(Prose.of(note).blocks(after)))
    assert ("Hooded *one*" in shown, "Rook" in shown, "Thug" in shown) == (True, False, False)
