"""Works out what importing tables would do to a campaign, a row at a time."""

from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Literal

from msgspec.structs import replace

from fragments_desktop.campaign.creatures import settled
from fragments_desktop.campaign.library_edits import put_entries
from fragments_desktop.campaign.model import Campaign
from fragments_desktop.campaign.sheet_changes import followed
from fragments_desktop.campaign.starter import sample_campaign, starter_bestiary
from fragments_desktop.common.errors import InputError
from fragments_desktop.common.record import checked
from fragments_desktop.common.words import listed, unused_name
from fragments_desktop.exchange.tables.cells import (
    cleaned,
    match_key,
    quoted,
    says_nothing,
    unguarded,
)
from fragments_desktop.exchange.tables.columns import Context
from fragments_desktop.exchange.tables.creature_columns import FULL, NAMESAKE, ROLE, built_creature
from fragments_desktop.exchange.tables.entry_columns import Tabled, built_entry
from fragments_desktop.exchange.tables.kinds import CREATURES, FEATS, Kind
from fragments_desktop.exchange.tables.layout import Table
from fragments_desktop.exchange.tables.owners import with_owners
from fragments_desktop.exchange.tables.rows import Outcome, Row, RowReader
from fragments_desktop.rules.creature import Creature
from fragments_desktop.rules.entries import Feat
from fragments_desktop.rules.library import Library
from fragments_desktop.rules.prerequisites import find_cycle, unknown_prerequisites
from fragments_desktop.rules.terms import Origin, Role
from fragments_desktop.storage.json_records import no_collections

Named = Creature | Tabled
Clash = Literal["refuse", "both", "update"]

_MOST_CIRCLES = 20
_AFRESH: dict[str, object] = {"hp": FULL, "energy": FULL}
_AFRESH |= dict.fromkeys(("feats", "skill_feats", "gear", "spells", "abilities"), ())
_AFRESH["spell_effects"] = ()
_OWN = ("attacks", "effects")


class Plan:
    """Run `steps` to its end. `campaign` then has every row that is not a problem."""

    def __init__(
        self,
        campaign: Campaign,
        tables: Sequence[Table],
        role: Role = Role.MONSTER,
        *,
        clash: Clash = "refuse",
        keep_held: bool = False,
    ) -> None:
        """`role` is for new creatures that the table gives none."""
        self.clashes: list[str] = []  # A PC on one side only. `clash` says what becomes of them.
        self.starters: list[str] = []  # They lose their Feats and gear, unless `keep_held`.
        self.before = self.campaign = campaign
        self.rows: dict[Kind, list[Row]] = {}
        self.faults = [_on(table, fault, tables) for table in tables for fault in table.faults()]
        # Entries first, so that a workbook's creatures can have its Feats and gear.
        usable = [(table.kind, table) for table in tables if table.kind and not table.faults()]
        self._tables = sorted(usable, key=lambda pair: pair[0] is CREATURES)
        self._role, self._clash, self._keep_held = role, clash, keep_held
        self._seen: dict[tuple[Kind, str, int], Row] = {}
        self._asked: list[tuple[Creature, Creature, Creature]] = []  # For open fights to follow.
        self.size = sum(len(table.sheet.rows) - table.header - 1 for _, table in usable)

    @property
    def all_rows(self) -> list[Row]:
        return [row for rows in self.rows.values() for row in rows]

    def count(self, *outcomes: Outcome) -> int:
        return sum(row.outcome in outcomes for row in self.all_rows)

    def needs_role(self) -> bool:
        """Whether a new creature's row leaves its role unsaid."""
        return any(
            row.outcome is Outcome.NEW and says_nothing(row.cells.get(ROLE, ""))
            for row in self.rows.get(CREATURES, ())
        )

    def summary(self) -> str:
        """As in "Feats: 3 new, 1 updated"."""
        words = {Outcome.NEW: "new", Outcome.UPDATE: "updated", Outcome.SAME: "unchanged"}
        parts = []
        for kind, rows in self.rows.items():
            counts = Counter(row.outcome for row in rows)
            if done := [f"{counts[key]:,} {word}" for key, word in words.items() if counts[key]]:
                parts.append(f"{kind.title}: {', '.join(done)}")
        return "; ".join(parts)

    def finish(self) -> "Plan":
        with no_collections():
            deque(self.steps(), maxlen=0)
        return self

    def steps(self) -> Iterator[int]:
        """Yields often, with the number of rows read so far, out of about `size`."""
        try:
            yield from self._steps()
        except InputError as error:  # As when the campaign would grow past its limit.
            self.faults.append(str(error))

    def _steps(self) -> Iterator[int]:
        done = 0
        feat_names = self._feat_names()
        for kind, table in self._tables:
            context = Context(self.campaign.library, table.sheet.thousands_mark)
            context.feat_names = feat_names
            reader = RowReader(table, context)
            existing = self._existing(kind)
            built: list[Row] = []
            for row in reader.rows():
                self.rows.setdefault(kind, []).append(row)
                if row.outcome is Outcome.NEW:
                    self._build(row, kind, reader, existing)
                    built.append(row)
                done += 1
                yield done
            if kind.entry:
                self._put_entries(built, reader)
        rows = self.rows.get(CREATURES, ())
        if made := {
            r.new.id: r.new for r in rows if isinstance(r.new, Creature) and r.new != r.old
        }:
            creatures = tuple((self.campaign.creature_by_id | made).values())
            asked = [each for each in self._asked if each[0].id in made]
            self.campaign = followed(replace(self.campaign, creatures=creatures), asked)
        self.campaign = with_owners(self.campaign, rows)
        self._flag_unknown_prerequisites()
        if self._tables and not self.rows:
            self.faults.append("There are no rows under the header.")

    def _feat_names(self) -> dict[str, str]:
        """The Library's and the tables' own, as a prerequisite may come in a later row."""
        names = [
            " ".join(unguarded(cleaned(cell)).split())
            for kind, table in self._tables
            if kind.columns is FEATS.columns
            for cell in table.values(FEATS.columns[0])
        ]
        names += [entry.name for entry in self.before.library.entries if isinstance(entry, Feat)]
        return {match_key(name): name for name in names}

    def _existing(self, kind: Kind) -> dict[str, list[Named]]:
        records: Iterable[Named] = (
            self.before.library.all(kind.entry) if kind.entry else self.campaign.creatures
        )
        by_name: dict[str, list[Named]] = {}
        for record in records:
            by_name.setdefault(match_key(record.name), []).append(record)
        return by_name

    def _build(
        self, row: Row, kind: Kind, reader: RowReader, existing: dict[str, list[Named]]
    ) -> None:
        key, namesake = match_key(row.name), reader.value(row, NAMESAKE) or 0
        namesakes = existing.get(key, [])
        first = self._seen.setdefault((kind, key, namesake or 1), row)
        if key and first is not row:
            sheet = f" of sheet {quoted(first.sheet)}" * (first.sheet != row.sheet)
            row.refuse(reader.header("name"), f"Row {first.number:,}{sheet} has this name too.")
        elif len(namesakes) > 1 and not namesake:
            row.refuse(
                reader.header("name"),
                f"The campaign has {len(namesakes):,} of this name. Rename all but one of them.",
            )
        elif namesake <= len(namesakes) and namesakes:
            row.old = namesakes[max(namesake - 1, 0)]
        renamed = self._settle_clash(row, reader, existing)
        values = reader.values(row) | renamed
        if row.problems:
            return
        if (
            kind.entry
            and not row.old
            and len(row.cells) > 2
            and sum(map(bool, row.cells.values())) == 1
        ):
            row.remark("", "It has only a name. If it is a heading, delete the row.")
        try:
            if kind.entry:
                assert not isinstance(row.old, Creature)
                row.new = checked(
                    built_entry(row.old, values, kind.entry, self.campaign.library), "It"
                )
            else:
                row.new = checked(self._creature(row, values, reader), "It")
        except InputError as error:
            row.refuse("", str(error))
        if row.new and row.old:
            row.outcome = Outcome.SAME if row.new == row.old else Outcome.UPDATE
            row.changes = reader.changes(row) if row.outcome is Outcome.UPDATE else ()

    def _settle_clash(self, row: Row, reader: RowReader, names: dict[str, Any]) -> dict[str, str]:
        """Gives the row's new name, if it gets one."""
        old, role = row.old, reader.value(row, ROLE)
        if not (isinstance(old, Creature) and role) or (role == Role.PC) == (old.role == Role.PC):
            return {}
        self.clashes.append(old.name)
        if self._clash == "both":
            name = unused_name(row.name, [*names, *reader.table.values(CREATURES.columns[0])])
            row.old, names[match_key(name)] = None, []
            row.remark("", f"Its name is taken, so it comes in as {name}.")
            return {"name": name}
        if self._clash == "refuse":
            text = f"The campaign has the {old.role} {old.name}, and this row says {role}."
            row.refuse(reader.header("role"), f"{text} Rename one, or give both the same Role.")
        return {}

    def _creature(self, row: Row, values: dict[str, Any], reader: RowReader) -> Creature:
        old, statistics = row.old, self.campaign.statistics
        assert old is None or isinstance(old, Creature)
        if old and _adds_to_held(old, values, reader):
            starter = old.origin is Origin.STARTER and old in _starter_creatures()
            self.starters += [old.name] * starter
            if starter and not self._keep_held:
                values = {k: v for k, v in _AFRESH.items() if not reader.header(k)} | values
                row.remark("", "It replaces a Starter creature, whose Feats, gear and Spells go.")
            else:
                row.remark("", "It keeps its Feats, gear and Spells, and what they give is added.")
        wanted = built_creature(old, values, self.campaign.library, self._role)
        if wanted == old:
            return wanted
        before, after = statistics(old) if old else None, statistics(wanted)
        made = settled(before, after)
        if old:
            # An empty cell fills the sheet, but it is no word on wounds taken in a fight.
            unsaid = {f: getattr(old, f) for f in ("hp", "energy") if getattr(wanted, f) == FULL}
            self._asked.append((old, replace(wanted, **unsaid), made))
        was_unhurt = not before or before.creature.hp >= before.max_hp.total
        if was_unhurt and made.hp < after.max_hp.total:
            state = "dead" if made.dead else "hurt"
            row.remark("", f"It starts {state}, on {made.hp:,} of {after.max_hp.total:,} HP.")
        for field in ("hp", "energy"):
            if (most := getattr(made, field)) < values.get(field, FULL) < FULL:
                text = f"{values[field]:,} is above its maximum, so it has {most:,}."
                row.remark(reader.header(field), text)
        return made

    def _put_entries(self, rows: list[Row], reader: RowReader) -> None:
        changed = {
            row.new.id: (row, row.new)
            for row in rows
            if isinstance(row.new, Tabled) and row.new != row.old
        }
        for _ in range(_MOST_CIRCLES):
            entries = {key: entry for key, (_, entry) in changed.items()}
            library = Library(tuple((self.campaign.library.by_id | entries).values()))
            circle = find_cycle((e for e in entries.values() if isinstance(e, Feat)), library)
            if not circle:
                break
            shown, members = " needs ".join(circle[:8]) + "…" * (len(circle) > 8), set(circle)
            for key in [key for key, entry in entries.items() if entry.name in members]:
                row = changed.pop(key)[0]
                row.refuse(reader.header("requires"), f"Prerequisites go in a circle: {shown}.")
        self.campaign = put_entries(self.campaign, [entry for _, entry in changed.values()])

    def _flag_unknown_prerequisites(self) -> None:
        library = self.campaign.library
        for row in self.all_rows:
            if isinstance(row.new, Feat) and (unknown := unknown_prerequisites(row.new, library)):
                names = listed([quoted(name) for name in unknown])
                row.remark("Feat Reqs", f"The Library has no {names} yet. Kept, and flagged.")


def _adds_to_held(old: Creature, values: dict[str, Any], reader: RowReader) -> bool:
    """A table with no Feats or Gear column writes weapons and Armor as attacks and effects."""
    return bool(
        any(values.get(field) not in (None, (), getattr(old, field)) for field in _OWN)
        and (old.feats or old.gear or old.spells)
        and not (reader.header("feats") or reader.header("gear"))
    )


def _starter_creatures() -> tuple[Creature, ...]:
    """As they ship. One that the GM has so much as hurt is no longer among them."""
    return (*sample_campaign().creatures, *starter_bestiary())


def _on(table: Table, text: str, tables: Sequence[Table]) -> str:
    return f"Sheet {quoted(table.sheet.title)}: {text}" if len(tables) > 1 else text
