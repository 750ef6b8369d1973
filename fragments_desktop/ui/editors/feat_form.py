"""The form of a Feat or Skill Feat, with its prerequisites."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QLayout, QWidget

from fragments_desktop.common.limits import MAX_ATTRIBUTE, MAX_LEVEL
from fragments_desktop.common.words import listed, search_key
from fragments_desktop.rules.entries import Feat, Minimum, SkillFeat
from fragments_desktop.rules.prerequisites import (
    Requires,
    parse_requires,
    requires_text,
    unknown_prerequisites,
)
from fragments_desktop.rules.references import bound
from fragments_desktop.rules.terms import Attribute, FeatList
from fragments_desktop.ui.editors.entry_form import EntryForm
from fragments_desktop.ui.widgets.basics import STRETCH, frame, icon_button, row
from fragments_desktop.ui.widgets.fields import CheckField, Choice, NumberField
from fragments_desktop.ui.widgets.folding import FoldingRow
from fragments_desktop.ui.widgets.forms import captioned
from fragments_desktop.ui.widgets.labels import Message
from fragments_desktop.ui.widgets.notation_field import NotationField
from fragments_desktop.ui.widgets.options_dialog import OptionsDialog
from fragments_desktop.ui.widgets.side_list import Option


class FeatForm(EntryForm[Feat]):
    def mechanics(self) -> list[QWidget | QLayout]:
        listed_under = self.part(Choice("List", FeatList), "feat_list")
        level = NumberField("Minimum Level", 0, MAX_LEVEL, blank="Any")
        self.fields.add("level", level)
        scores = row(gap=6)
        for attribute in Attribute:
            score = NumberField(f"Minimum {attribute}", 0, MAX_ATTRIBUTE, blank="Any")
            read, write = partial(_minimum, attribute), partial(self._with_minimum, attribute)
            self.fields.add("minimums", score, read, write)
            scores.addWidget(captioned(score, f"Min. {attribute}"))
        scores.addStretch(1)
        first = row(listed_under, captioned(level, "Level"), STRETCH, gap=6)
        limits = FoldingRow(first, scores, gap=6)

        self._requires = NotationField(
            "Required Feats",
            self._read_requires,
            "Names, with commas for all of them and “or” for any one",
        )
        self.fields.add(
            "requires", self._requires, lambda feat: requires_text(feat.requires, self.library())
        )
        self._unknown = Message("warning")
        chooser = icon_button("list-plus", "Choose required Feats", self._choose)
        line = frame(row((self._requires, 1), chooser, gap=4))
        requires = captioned(line, "Required Feats", self._requires.problem, self._unknown)
        return [limits, requires, self.effects_part(), self.attacks_part(), self.abilities_part()]

    def show_value(self, entry: Feat) -> None:
        super().show_value(entry)
        unknown = [f"“{name}”" for name in unknown_prerequisites(entry, self.library())]
        text = f"No Feat in the Library is named {listed(unknown, 'or')} yet."
        self._unknown.say(text if unknown else "")

    def _with_minimum(self, attribute: Attribute, score: int) -> tuple[Minimum, ...]:
        scores = {old.attribute: old.score for old in self.entry.minimums} | {attribute: score}
        return tuple(Minimum(each, least) for each, least in scores.items() if least)

    def _all_feats(self) -> list[Feat]:
        return [*self.library().all(Feat), *self.library().all(SkillFeat)]

    def _read_requires(self, text: str) -> Requires:
        named = parse_requires(text, (feat.name for feat in self._all_feats()))
        return bound(replace(self.entry, requires=named), self.library()).requires

    def _choose(self) -> None:
        self._requires.commit()
        either = CheckField("Any one of these is enough")

        def add(chosen: list[Option]) -> None:
            names = tuple(option.id for option in chosen)
            groups = (names,) if either.isChecked() else tuple((name,) for name in names)
            requires = tuple(dict.fromkeys((*self.entry.requires, *groups)))
            self._requires.setText(requires_text(requires, self.library()))
            self._requires.commit()

        feats = sorted(self._all_feats(), key=lambda feat: search_key(feat.name))
        options = (
            Option(feat.id, feat.name, f"{feat.feat_list} {feat.noun}")
            for feat in feats
            if feat.id != self.entry.id
        )
        OptionsDialog(self.window(), "Required Feats", "Require", options, add, [either]).open()


def _minimum(attribute: Attribute, feat: Feat) -> int:
    return max((each.score for each in feat.minimums if each.attribute is attribute), default=0)
