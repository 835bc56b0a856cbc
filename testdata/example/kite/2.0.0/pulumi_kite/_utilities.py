# coding=utf-8
# An example SDK in the style of a generated one.

import subprocess
import warnings


def get_version():
    return "2.0.0"


def deprecated(message):
    def decorate(function):
        def warn(*args):
            warnings.warn(message)
            return function(*args)
        return warn
    return decorate


def install_plugin():
    subprocess.check_call(["pulumi", "plugin", "install", "resource", "kite", get_version()])
