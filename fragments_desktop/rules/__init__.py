"""The rules of Fragments: pure functions over immutable values, with no Qt."""
