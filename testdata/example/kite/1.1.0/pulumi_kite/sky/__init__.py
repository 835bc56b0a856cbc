# coding=utf-8
# An example SDK in the style of a generated one.

from ._enums import *
from ._inputs import *
from .kite import *
