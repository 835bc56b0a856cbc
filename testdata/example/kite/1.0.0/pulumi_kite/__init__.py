# coding=utf-8
# An example SDK in the style of a generated one.

from . import ground, sky
