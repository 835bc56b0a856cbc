# coding=utf-8
# An example SDK in the style of a generated one.

from enum import Enum

__all__ = ['Shape']


class Shape(str, Enum):
    """
    The outline of a sail.
    """
    DELTA = "delta"
    """
    A triangle that flies in light wind.
    """
    DIAMOND = "diamond"
    """
    The classic four-cornered kite.
    """
    SLED = "sled"
    """
    Two spars and no frame.
    """
