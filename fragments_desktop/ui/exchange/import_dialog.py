"""The preview of an import. Nothing reaches the campaign until the GM accepts it."""

from collections.abc import Iterator

from PySide6.QtWidgets import QProgressBar

from fragments_desktop.common.errors import InputError
from fragments_desktop.common.words import counted, listed
from fragments_desktop.exchange.decoding import ENCODINGS
from fragments_desktop.exchange.tables.columns import Column
from fragments_desktop.exchange.tables.creature_columns import HP, MAX_HP
from fragments_desktop.exchange.tables.kinds import KINDS, Kind
from fragments_desktop.exchange.tables.layout import Table, tables_of
from fragments_desktop.exchange.tables.planning import Clash, Plan
from fragments_desktop.exchange.tables.reading import Source, read_file
from fragments_desktop.exchange.tables.rows import Outcome
from fragments_desktop.rules.terms import Role
from fragments_desktop.ui.exchange.column_matches import ColumnMatches
from fragments_desktop.ui.exchange.places import place_of
from fragments_desktop.ui.exchange.question import Question
from fragments_desktop.ui.exchange.row_preview import RowPreview
from fragments_desktop.ui.theme import scaled
from fragments_desktop.ui.widgets.basics import GAP, STRETCH, button, column, frame, label, row
from fragments_desktop.ui.widgets.dialogs import Dialog
from fragments_desktop.ui.widgets.fields import CheckField, Choice
from fragments_desktop.ui.widgets.forms import form
from fragments_desktop.ui.widgets.slices import Slices
from fragments_desktop.ui.widgets.tab_order import follow_layout
from fragments_desktop.ui.workspace import Workspace

# A table that is read within this shows no progress bar.
_FIRST_SLICE_SECONDS = 0.1
_TAKEN = (Outcome.NEW, Outcome.UPDATE)


class ImportDialog(Dialog):
    def __init__(self, workspace: Workspace, source: Source) -> None:
        tables = tables_of(source, workspace.campaign.library)  # First, as it may refuse.
        title = f"Import {source.path.name}" if source.path else "Import the Pasted Table"
        super().__init__(workspace.window, title, "Import")
        self._workspace = workspace
        self._source = source
        self._chosen_encoding = ""
        self._tables: list[Table] = []
        self._plan = Plan(workspace.campaign, [])
        self._rows_read = 0
        self._slices = Slices(self)
        self.finished.connect(self._slices.stop)

        self._sheet: Choice[int] = Choice("Sheet", (), self._sheet_title, width=Choice.FITTED)
        self._kind: Choice[Kind | None] = Choice(
            "Read as", (), self._kind_title, width=Choice.FITTED
        )
        self._role = Choice("Role of new creatures", (Role.MONSTER, Role.NPC, Role.PC))
        self._encoding = Choice("Encoding", ENCODINGS)
        self._encoding.show_value(source.encoding)
        self._encoding.setToolTip("The file does not say. Change this if names look wrong.")
        self._reread = button(
            "Read again",
            lambda: self._read_as(self._chosen_encoding),
            tip="After you mend the file",
        )
        self._message = label(wrap=True)
        self._banner = frame(column(self._message, margin=10), "banner")
        self._hit_points: Question[Column | None] = Question(
            "Hit Points", {None: "Do not use it", HP: "Use as current HP", MAX_HP: "Use as max HP"}
        )
        self._clash: Question[Clash] = Question(
            "Same name", {"refuse": "Choose…", "both": "Keep both", "update": "Update mine"}
        )
        self._held = Question(
            "Starter creatures", {False: "Remove Feats and gear", True: "Keep Feats and gear"}
        )
        self._columns, self._preview = ColumnMatches(), RowPreview()
        self._progress = QProgressBar()
        self._progress.setAccessibleName("Reading the rows")
        self._progress.setTextVisible(False)
        self._progress.setFixedSize(scaled(260), 8)
        self._slices.progressed.connect(lambda: self._progress.setValue(self._rows_read))
        self._summary = label(look="strong", wrap=True)
        self._left_out = label(look="muted")
        self._skip = CheckField("Skip rows with problems")

        body = form(
            [self._sheet, self._kind, self._role, self._encoding, STRETCH, self._reread],
            self._banner,
            *(self._hit_points, self._clash, self._held),
            (row(self._columns, (self._preview, 1), gap=12), 1),
            row((self._summary, 1), self._progress, self._left_out, GAP, self._skip),
            gap=12,
        )
        self.set_body(body, scaled(1040), scaled(660))
        self._role.set_shown(False)
        self._sheet.edited.connect(self._show_sheet)
        self._kind.edited.connect(lambda kind: self._change(self._table.read_as(kind)))
        for answer in (self._role, self._clash.answer, self._held.answer):
            answer.edited.connect(self._start)
        self._hit_points.answer.edited.connect(self._use_hit_points)
        self._encoding.edited.connect(self._read_as)
        self._columns.edited.connect(self._change)
        self._skip.toggled.connect(self._show_action)
        self._load(tables)
        (self.action_button if self.action_button.isEnabled() else self._kind).setFocus()

    @property
    def _table(self) -> Table:
        return self._tables[self._sheet.value()]

    def _sheet_title(self, index: int) -> str:
        table = self._tables[index]
        return table.sheet.title + " (left out)" * (not table.kind)

    def _kind_title(self, kind: Kind | None) -> str:
        return kind.title if kind else "Leave out" if len(self._tables) > 1 else "Choose…"

    def _load(self, tables: list[Table]) -> None:
        self._tables = tables
        self._sheet.set_values(range(len(tables)))
        self._sheet.show_value(next((i for i, t in enumerate(tables) if t.kind or t.undecided), 0))
        self._kind.set_values([*KINDS.values(), None])
        self._sheet.set_shown(len(tables) > 1)
        self._encoding.set_shown(bool(self._source.encoding))
        self._reread.setVisible(self._source.path is not None)
        self._start()

    def _read_as(self, encoding: str) -> None:
        assert self._source.path
        try:
            source = read_file(self._source.path, encoding)
            tables = tables_of(source, self._workspace.campaign.library)
        except InputError as error:
            self.problem.say(str(error))
        else:
            self._source, self._chosen_encoding = source, encoding
            self._load([table.like(self._tables) for table in tables])
        self._encoding.show_value(self._source.encoding)

    def _change(self, table: Table) -> None:
        self._tables[self._sheet.value()] = table
        self._sheet.set_values(range(len(self._tables)))
        self._start()

    def _use_hit_points(self, ours: Column | None) -> None:
        if (index := self._table.hit_points()) is not None:
            self._change(self._table.matched(index, ours))

    def _show_questions(self) -> None:
        table, plan = self._table, self._plan
        if (index := table.hit_points()) is None:
            self._hit_points.hide()
        else:
            self._hit_points.ask(f"The column “{table.headers[index]}” could be current or max HP.")
            self._hit_points.answer.show_value(table.columns[index])
        if self._slices.busy:
            return
        clashes, starters = (listed(names, most=3) for names in (plan.clashes, plan.starters))
        self._clash.ask(
            clashes
            and f"The table and your campaign disagree on whether {clashes} "
            f"{'are PCs' if plan.clashes[1:] else 'is a PC'}. They may only share a name."
        )
        self._held.ask(
            starters
            and f"The table gives attacks or effects to {starters}, whose Starter Feats, "
            "gear and Spells would add to those. If kept, weapons and Armor may count twice."
        )

    def _show_sheet(self) -> None:
        table = self._table
        self._kind.show_value(table.kind)
        self._columns.show_table(table)
        said = list(self._plan.faults)
        if table.remark and not table.undecided:
            said.append(table.remark)
        if any(each.undecided for each in self._tables) or (table.kind and table.remark):
            said.append("Choose which under “Read as”.")
        elif said and not any(each.kind for each in self._tables):
            said.append("If it is one, choose its kind under “Read as” and match its columns.")
        elif table.faults():
            said.append("Match the columns on the left.")
        said += filter(None, [table.passed_over()])
        self._message.setText(" ".join(said)[:900])
        self._banner.setVisible(bool(said))
        self._show_questions()
        follow_layout(self)

    def _start(self) -> None:
        self.problem.hide()
        self._plan = Plan(
            self._workspace.campaign,
            self._tables,
            self._role.value(),
            clash=self._clash.answer.value(),
            keep_held=self._held.answer.value(),
        )
        self._progress.setRange(0, max(self._plan.size, 1))
        self._slices.hurry(self._reading(), self._show_plan, _FIRST_SLICE_SECONDS)
        if self._slices.busy:
            self._show_plan()

    def _reading(self) -> Iterator[None]:
        for done in self._plan.steps():
            self._rows_read = done
            yield

    def _show_plan(self) -> None:
        plan, busy = self._plan, self._slices.busy
        self._show_sheet()
        self._progress.setVisible(busy)
        self._preview.show_rows(
            [] if busy else plan.all_rows,
            "Reading…" if busy else "Rows show here once the kind and its columns are matched.",
            with_sheets=sum(table.kind is not None for table in self._tables) > 1,
        )
        bad = 0 if busy else plan.count(Outcome.PROBLEM)
        self._skip.setText(f"Skip the {counted(bad, 'row')} with problems")
        self._skip.setVisible(bad > 0)
        self._summary.setText(f"Reading {counted(plan.size, 'row')}…" if busy else plan.summary())
        left_out = [each.sheet.title for each in self._tables if not each.kind]
        self._left_out.setText(f"Left out: {listed(left_out, most=1)}")
        self._left_out.setVisible(bool(left_out) and len(self._tables) > 1)
        if not busy:
            self._role.set_shown(plan.needs_role())
        self._show_action()

    def _show_action(self) -> None:
        plan = self._plan
        count = 0 if self._slices.busy else plan.count(*_TAKEN)
        blocked = plan.faults or (plan.count(Outcome.PROBLEM) and not self._skip.isChecked())
        self.action_button.setText(f"Import {counted(count, 'row')}" if count else "Import")
        self.action_button.setEnabled(count > 0 and not blocked)

    def confirm(self) -> None:
        workspace, plan = self._workspace, self._plan
        if plan.before is not workspace.campaign:
            self._start()
            raise InputError("The campaign has changed. Look over the preview again.")
        taken = [each.new for each in plan.all_rows if each.new and each.outcome in _TAKEN]
        place, skipped = place_of(taken[0]), plan.count(Outcome.PROBLEM)
        workspace.edit(f"Import {counted(len(taken), 'row')}", lambda _: plan.campaign, place)
        workspace.go(place)
        left = f" Skipped {counted(skipped, 'row')} with problems." * bool(skipped)
        workspace.offer_undo(f"{plan.summary()}.{left}")
