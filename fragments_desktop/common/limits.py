"""How large things may be. Every limit is well above real play; docs/limits.md lists them."""

from typing import Annotated

from msgspec import Meta

MAX_LEVEL = 100
MAX_ATTRIBUTE = 100
MAX_MODIFIER = 9_999
MAX_POINTS = 999_999_999
MAX_QUANTITY = 9_999
MAX_NAME = 200
MAX_TEXT = 200_000
MAX_LIST = 1_000
MAX_PORTRAIT_BYTES = 500_000
SPELL_LEVELS = 10  # The rows of each table that a Spell is composed from.

MAX_DICE = 100
MAX_SIDES = 1_000
# Exact odds cost the square of this: it allows 100d20 and 20d100.
MAX_FACES = 2_000
MAX_EXPRESSION = 200
MAX_NOTATION = 20_000

Id = Annotated[str, Meta(min_length=1, max_length=MAX_NAME)]
Name = Annotated[str, Meta(min_length=1, max_length=MAX_NAME)]
Label = Annotated[str, Meta(max_length=MAX_NAME)]
Text = Annotated[str, Meta(max_length=MAX_TEXT)]
Expression = Annotated[str, Meta(max_length=MAX_EXPRESSION)]
Level = Annotated[int, Meta(ge=0, le=MAX_LEVEL)]
Score = Annotated[int, Meta(ge=0, le=MAX_ATTRIBUTE)]
Signed = Annotated[int, Meta(ge=-MAX_MODIFIER, le=MAX_MODIFIER)]
Amount = Annotated[int, Meta(ge=0, le=MAX_MODIFIER)]
Positive = Annotated[int, Meta(ge=1, le=MAX_MODIFIER)]
Quantity = Annotated[int, Meta(ge=0, le=MAX_QUANTITY)]
Points = Annotated[int, Meta(ge=-MAX_POINTS, le=MAX_POINTS)]
Count = Annotated[int, Meta(ge=0, le=MAX_POINTS)]
Price = Count  # In Gold.
Measure = Annotated[float, Meta(ge=0, le=MAX_MODIFIER)]

# For tuples: Annotated[tuple[X, ...], FEW].
FEW = Meta(max_length=MAX_LIST)
