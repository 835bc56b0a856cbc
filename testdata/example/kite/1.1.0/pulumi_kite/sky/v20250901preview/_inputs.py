# coding=utf-8
# An example SDK in the style of a generated one.

import pulumi
from typing import Mapping, Optional, Sequence, Union
from ... import _utilities

__all__ = ['TailArgs']


@pulumi.input_type
class TailArgs:
    def __init__(__self__, *,
                 length: pulumi.Input[float],
                 branches: Optional[pulumi.Input[Sequence[pulumi.Input['TailArgs']]]] = None,
                 reflective: Optional[pulumi.Input[bool]] = None):
        """
        A ribbon that steadies a kite.
        """
        pulumi.set(__self__, "length", length)
        pulumi.set(__self__, "branches", branches)
        pulumi.set(__self__, "reflective", reflective)

    @property
    @pulumi.getter
    def length(self) -> pulumi.Input[float]:
        """
        The length in metres.
        """
        return pulumi.get(self, "length")

    @property
    @pulumi.getter
    def branches(self) -> Optional[pulumi.Input[Sequence[pulumi.Input['TailArgs']]]]:
        """
        Smaller tails tied to this one.
        """
        return pulumi.get(self, "branches")

    @property
    @pulumi.getter
    def reflective(self) -> Optional[pulumi.Input[bool]]:
        """
        Whether the ribbon shows at night.
        """
        return pulumi.get(self, "reflective")
