"""Sets blocks in a text document. No text is ever read as markup, and no resource is named."""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontDatabase,
    QTextBlock,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextLength,
    QTextOption,
    QTextTable,
    QTextTableCellFormat,
    QTextTableFormat,
)

from fragments_desktop.campaign.picture import Picture
from fragments_desktop.drawing.fonts import DISPLAY_FAMILY, FAMILY
from fragments_desktop.drawing.pictures import picture_size
from fragments_desktop.markup.blocks import (
    Address,
    Block,
    Blocks,
    Box,
    CheckCall,
    Code,
    Heading,
    Image,
    Item,
    Items,
    Kind,
    Link,
    Look,
    Paragraph,
    Rule,
    Run,
    Runs,
    Table,
    words,
)
from fragments_desktop.rules.dice import Dice
from fragments_desktop.ui.widgets.prose.inks import Inks, wash

_HEADINGS = (1.85, 1.5, 1.25, 1.1, 1.0, 1.0)
_ALIGNS = {"center": Qt.AlignmentFlag.AlignHCenter, "right": Qt.AlignmentFlag.AlignRight}
_FIXED = QTextBlockFormat.LineHeightTypes.FixedHeight.value
_PROPORTIONAL = QTextBlockFormat.LineHeightTypes.ProportionalHeight.value
_BLANK = "\u00a0"


class Start(Struct, frozen=True):
    """The offer to start the encounter that a link leads to."""

    link: Link


class TableRoll(Struct, frozen=True):
    table: Table
    number: int  # Among the text's tables.


Spot = Link | Address | Dice | CheckCall | Item | Start | TableRoll  # What can be clicked.


class Tag(Struct, frozen=True):
    """A word after a link."""

    text: str
    color: str
    spot: Spot | None = None


class Page(Struct, frozen=True):
    """All that decides how a text is set. Equal pages look alike."""

    blocks: Blocks
    size: int  # Of the body's text, in pixels.
    inks: Inks
    pictures: Mapping[Image, Picture | None]
    broken: frozenset[Link]
    tags: Mapping[Link, tuple[Tag, ...]]
    live: bool  # Its links, dice and tick boxes answer to a click.
    lead: str  # HTML of the app's own, ahead of the blocks.


class Frame(Struct, frozen=True):
    """What the view paints behind the text from one block to another."""

    what: Kind | Heading | Rule | Code | Item
    first: QTextBlock
    last: QTextBlock
    left: float
    right: float


class Plate(Struct):
    """A picture, which the view paints over an empty line of its height."""

    picture: Picture
    image: Image
    block: QTextBlock
    left: float
    right: float
    most: float  # Its width where there is room.
    in_cell: bool
    width: float = 0
    height: float = 0

    def fit(self, room: float, tallest: float) -> None:
        size = picture_size(self.picture)
        shape = size.width() / size.height()
        width = max(1, min(self.most, room - self.left - self.right, tallest * shape))
        if width != self.width:
            self.width, self.height = width, max(1, width / shape)
            line = QTextBlockFormat()
            line.setLineHeight(self.height, _FIXED)
            QTextCursor(self.block).mergeBlockFormat(line)


class _Style(Struct, frozen=True):
    color: str
    scale: float = 1
    display: bool = False
    look: Look = Look.PLAIN
    left: float = 0
    right: float = 0
    gap: float = 0.7  # Between blocks, in ems.
    align: str = ""
    in_cell: bool = False


class Typeset:
    """Fills an empty document, and keeps where in it everything is."""

    def __init__(self, page: Page, document: QTextDocument) -> None:
        self.page = page
        self.spots: list[Spot] = []  # An anchor's address is its number here.
        self.frames: list[Frame] = []
        self.plates: list[Plate] = []
        self.headings: list[tuple[str, int]] = []  # With their positions.
        self.tables: list[QTextTable] = []
        self.starts: list[int] = []  # The position of each of the page's blocks.
        self._em = page.size
        self._theme = page.inks.theme
        self._cursor = QTextCursor(document)
        self._unused = True  # The cursor is in an empty block that is there already.
        self._gap = 0.0
        self._formats: dict[tuple[_Style, Look], QTextCharFormat] = {}
        style = _Style(self._theme.text)
        document.setUndoRedoEnabled(False)
        self.font = self._format(style, Look.PLAIN).font()
        self._cursor.beginEditBlock()
        if page.lead:
            self._cursor.insertHtml(page.lead)
            self._unused, self._gap = False, 0.2
        for block in page.blocks:
            self.starts.append(self._cursor.position() + (not self._unused))
            self._block(block, style)
        self._cursor.endEditBlock()

    def mark_row(self, number: int, marked: int) -> None:
        """Of the table with that number, in place of any row that was marked."""
        table = self.tables[number]
        for row in range(1, table.rows()):
            look = self._cell_format(row)
            if row == marked + 1:
                look.setBackground(wash(self._theme.accent, 60))
            for column in range(table.columns()):
                table.cellAt(row, column).setFormat(look)

    def _block(self, block: Block, style: _Style) -> None:
        match block:
            case Paragraph():
                self._line(style)
                self._runs(block.runs, style)
            case Heading():
                self._heading(block, style)
            case Code():
                self._boxed(block, (), (Paragraph(block.runs),), style)
            case Rule():
                self._frame(block, self._space(style, 1.2), style)
                self._gap = style.gap
            case Image():
                self._picture(block, style)
            case Items():
                self._items(block, style)
            case Table():
                self._table(block, style)
            case Box():
                self._boxed(block.kind, block.title, block.blocks, style)

    def _line(self, style: _Style, height: float = 0, hang: float = 0) -> QTextBlock:
        shape = QTextBlockFormat()
        shape.setLeftMargin(style.left)
        shape.setRightMargin(style.right)
        shape.setTopMargin(self._gap * self._em)
        shape.setAlignment(_ALIGNS.get(style.align, Qt.AlignmentFlag.AlignLeft))
        if height:
            shape.setLineHeight(height, _FIXED)
        elif not (style.display or style.in_cell):
            shape.setLineHeight(124, _PROPORTIONAL)
        if hang:
            shape.setTextIndent(-hang)
            shape.setTabPositions([QTextOption.Tab(hang, QTextOption.TabType.LeftTab)])
        if self._unused:
            self._cursor.setBlockFormat(shape)
        else:
            self._cursor.insertBlock(shape, self._format(style, Look.PLAIN))
        self._unused, self._gap = False, style.gap
        return self._cursor.block()

    def _space(self, style: _Style, ems: float) -> QTextBlock:
        block = self._line(style, ems * self._em)
        # Qt gives an empty line beside a table no height.
        self._cursor.insertText(_BLANK, self._format(replace(style, scale=0.1), Look.PLAIN))
        self._gap = 0
        return block

    def _frame(
        self, what: Kind | Heading | Rule | Code | Item, first: QTextBlock, style: _Style
    ) -> None:
        self.frames.append(Frame(what, first, self._cursor.block(), style.left, style.right))

    def _heading(self, heading: Heading, style: _Style) -> None:
        scale = _HEADINGS[heading.level - 1]
        self._gap = self._gap and max(self._gap, 0.8 * scale)
        style = replace(style, color=self.page.inks.heading, scale=scale, display=True)
        block = self._line(style)
        self.headings.append((words(heading.runs), block.position()))
        self._runs(heading.runs, style)
        if ruled := heading.level <= 2:
            self._frame(heading, block, style)
        self._gap = 0.65 if ruled else 0.2

    def _boxed(self, what: Kind | Code, title: Runs, blocks: Blocks, style: _Style) -> None:
        inks, pad, place = self.page.inks, self._em, len(self.frames)
        inner = replace(style, left=style.left + pad * 1.1, right=style.right + pad, gap=0.5)
        self._gap = self._gap and max(self._gap, 0.7)
        first = self._space(inner, 0.7)
        if what is Kind.SECRET:
            title = (Run("Secret" + " · " * bool(title)), *title)
        if title:
            color = inks.secret if what is Kind.SECRET else inks.heading
            titled = replace(inner, color=color, scale=0.9, look=Look.BOLD, gap=0.2)
            self._line(titled)
            self._runs(title, titled)
        for block in blocks:
            self._block(
                block, replace(inner, look=Look.ITALIC) if what is Kind.READ_ALOUD else inner
            )
        self._gap = 0
        self._space(inner, 0.5)
        self.frames.insert(place, Frame(what, first, self._cursor.block(), style.left, style.right))
        self._gap = 0.95

    def _items(self, items: Items, style: _Style) -> None:
        digits = 0 if items.start is None else len(str(items.start + len(items.items) - 1))
        hang = self._em * max(1.6, 0.9 + 0.65 * digits)
        inner = replace(style, left=style.left + hang, gap=0.2)
        marks = self._format(replace(style, color=self.page.inks.heading), Look.BOLD)
        for number, item in enumerate(items.items, items.start or 0):
            own = replace(inner, color=self._theme.muted) if item.ticked else inner
            block, rest = self._line(own, hang=hang), item.blocks
            if item.ticked is None:
                self._cursor.insertText(" •" if items.start is None else f"{number}.", marks)
            else:
                self._cursor.insertText("\u2003", self._anchor(marks, item))
                self._frame(item, block, style)
            self._cursor.insertText("\t", marks)
            if rest and isinstance(first := rest[0], Paragraph):
                self._runs(first.runs, own)
                rest = rest[1:]
            for each in rest:
                self._block(each, inner)
        self._gap = style.gap

    def _table(self, table: Table, style: _Style) -> None:
        self._space(style, 0.1)
        shape, die, columns = QTextTableFormat(), table.die, len(table.head)
        shape.setBorder(0)
        shape.setBorderCollapse(False)
        shape.setCellSpacing(0)
        shape.setLeftMargin(style.left)
        shape.setRightMargin(style.right)
        share = QTextLength.Type.PercentageLength
        shape.setWidth(QTextLength(share, 100))
        if die and columns > 1:
            narrow = QTextLength(QTextLength.Type.FixedLength, self._em * 5)
            shape.setColumnWidthConstraints([narrow, *[QTextLength()] * (columns - 1)])
        made = self._cursor.insertTable(len(table.rows) + 1, columns, shape)
        roll = TableRoll(table, len(self.tables))
        self.tables.append(made)
        body = _Style(style.color, scale=0.94, gap=0.2, in_cell=True)
        head = replace(body, color=self.page.inks.heading, look=Look.BOLD)
        for row, cells in enumerate((table.head, *table.rows)):
            look = self._cell_format(row)
            for column, runs in enumerate(cells):
                cell = made.cellAt(row, column)
                cell.setFormat(look)
                self._cursor.setPosition(cell.firstPosition())
                self._unused, self._gap = True, 0
                rolled = die and column == 0
                own = replace(body if row else head, align=table.aligns[column])
                self._line(replace(own, align="center") if rolled else own)
                self._runs(runs, own, roll if rolled and row == 0 else None)
        self._cursor.movePosition(QTextCursor.MoveOperation.End)
        self._unused, self._gap = True, 0
        self._space(style, 0.3)
        self._gap = style.gap

    def _cell_format(self, row: int) -> QTextTableCellFormat:
        look = QTextTableCellFormat()
        look.setPadding(self._em * 0.36)
        look.setLeftPadding(self._em * 0.6)
        look.setRightPadding(self._em * 0.6)
        if row % 2 or not row:
            look.setBackground(wash(self.page.inks.gilt, 22 if row else 60))
        return look

    def _picture(self, image: Image, style: _Style) -> None:
        picture = self.page.pictures.get(image)
        caption = replace(style, color=self._theme.muted, scale=0.87, look=Look.ITALIC)
        if picture is None or picture_size(picture).isEmpty():
            self._line(caption)
            # A file's name is for the GM, as it may give something away.
            name = image.source[:200] if self.page.live else image.caption
            missing = ": ".join(filter(None, ("Missing picture", name)))
            self._cursor.insertText(missing, self._format(caption, Look.PLAIN))
            return
        most = (image.width or picture_size(picture).width()) * max(1, self._em / 15)
        block = self._space(style, 1)
        if style.in_cell:
            most = min(most, self._em * 9)
            strut = QTextCharFormat()
            strut.setFontLetterSpacingType(QFont.SpacingType.AbsoluteSpacing)
            strut.setFontLetterSpacing(most)
            self._cursor.insertText(_BLANK, strut)
        self.plates.append(
            Plate(picture, image, block, style.left, style.right, most, style.in_cell)
        )
        if image.caption:
            self._gap = 0.4
            self._line(caption if style.in_cell else replace(caption, align="center"))
            self._cursor.insertText(image.caption, self._format(caption, Look.PLAIN))
        self._gap = style.gap + 0.3

    def _runs(self, runs: Runs, style: _Style, roll: TableRoll | None = None) -> None:
        for index, run in enumerate(runs):
            means, look = run.means, self._format(style, run.look)
            if isinstance(means, Image):
                self._unused = not self._cursor.positionInBlock()
                self._picture(means, style)
                if runs[index + 1 :]:
                    self._line(style)
                continue
            text = run.text.replace("\n", "\u2028").replace("\u2029", "\u2028")
            if means:
                look = self._anchor(look, roll if roll and isinstance(means, Dice) else means)
            if isinstance(means, Dice | CheckCall):
                text = text.replace(" ", _BLANK)
            self._cursor.insertText(text, look)
            if isinstance(means, Link) and not any(r.means is means for r in runs[index + 1 :][:1]):
                self._tags(means)

    def _tags(self, link: Link) -> None:
        for tag in self.page.tags.get(link, ()):
            small = _Style(tag.color, scale=0.82, look=Look.BOLD)
            look = QTextCharFormat(self._format(small, Look.PLAIN))
            self._cursor.insertText(" ", look)
            look.setBackground(wash(tag.color))
            text = f" {tag.text} ".replace(" ", _BLANK)
            self._cursor.insertText(text, self._anchor(look, tag.spot) if tag.spot else look)

    def _anchor(self, plain: QTextCharFormat, spot: Spot) -> QTextCharFormat:
        look, theme = QTextCharFormat(plain), self._theme
        if not self.page.live:
            return look
        look.setAnchor(True)
        look.setAnchorHref(str(len(self.spots)))
        self.spots.append(spot)
        if isinstance(spot, Address):
            look.setUnderlineStyle(QTextCharFormat.UnderlineStyle.DotLine)
        elif isinstance(spot, Link) and spot in self.page.broken:
            look.setForeground(QColor(theme.danger))
            look.setUnderlineStyle(QTextCharFormat.UnderlineStyle.DashUnderline)
        elif isinstance(spot, Link):
            look.setForeground(QColor(theme.accent))
            look.setFontUnderline(True)
            look.setUnderlineColor(wash(theme.accent, 110))
        elif isinstance(spot, Dice | CheckCall | TableRoll):
            look.setForeground(QColor(theme.accent))
            look.setBackground(wash(theme.accent, 30))
            look.setFontWeight(QFont.Weight.DemiBold)
            look.setFontItalic(False)
        return look

    def _format(self, style: _Style, look: Look) -> QTextCharFormat:
        if (style, look) not in self._formats:
            twice = style.look & look & Look.ITALIC  # Emphasis within italics is upright.
            self._formats[style, look] = self._new_format(style, (style.look | look) ^ twice)
        return self._formats[style, look]

    def _new_format(self, style: _Style, look: Look) -> QTextCharFormat:
        font, made, inks = QFont(FAMILY), QTextCharFormat(), self.page.inks
        if Look.CODE in look:
            font = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
        elif style.display:
            font = QFont(DISPLAY_FAMILY, weight=QFont.Weight.Bold)
        if Look.BOLD in look and not style.display:
            font.setWeight(QFont.Weight.DemiBold)
        font.setPixelSize(
            max(1, round(self._em * style.scale * (0.92 if Look.CODE in look else 1)))
        )
        font.setItalic(bool(look & (Look.ITALIC | Look.REMARK)))
        font.setStrikeOut(Look.STRUCK in look)
        made.setFont(font)
        made.setForeground(QColor(inks.secret if Look.REMARK in look else style.color))
        if Look.REMARK in look:
            made.setBackground(QColor(inks.secret_wash))
        elif Look.MARKED in look:
            made.setBackground(wash("#f0c419", 90))
        return made
