"""Distance, movement, sight and areas on a layout. All of it is Starter, and none of it draws.

A square is an index, `row * columns + column`. A creature is `at` the top left square of its
space, which is `span` squares on a side.
"""
