# coding=utf-8
# An example SDK in the style of a generated one.

import warnings


def get_version():
    return "1.0.0"


def deprecated(message):
    def decorate(function):
        def warn(*args):
            warnings.warn(message)
            return function(*args)
        return warn
    return decorate
