# coding=utf-8
# An example SDK in the style of a generated one.

import pulumi
from typing import Mapping, Optional, Sequence, Union
from .. import _utilities

__all__ = ['PegArgs', 'Peg']


@pulumi.input_type
class PegArgs:
    def __init__(__self__, *,
                 depth: pulumi.Input[float]):
        pulumi.set(__self__, "depth", depth)

    @property
    @pulumi.getter
    def depth(self) -> pulumi.Input[float]:
        """
        How deep the peg is driven, in metres.
        """
        return pulumi.get(self, "depth")


class Peg(pulumi.CustomResource):
    def __init__(__self__, resource_name: str, args: PegArgs, opts: Optional[pulumi.ResourceOptions] = None):
        """
        A stake that holds a line.
        """
        __self__._internal_init(resource_name, opts, __props__=args)

    def _internal_init(__self__, resource_name: str, opts: Optional[pulumi.ResourceOptions] = None, __props__=None):
        super(Peg, __self__).__init__(
            'kite:ground:Peg',
            resource_name,
            __props__,
            opts)
