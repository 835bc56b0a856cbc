# coding=utf-8
# An example SDK in the style of a generated one.

from .get_wind import *
from .peg import *
from .reel import *
