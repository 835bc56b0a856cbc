# coding=utf-8
# An example SDK in the style of a generated one.

import pulumi
from typing import Mapping, Optional, Sequence, Union
from .. import _utilities
from ._enums import *
from ._inputs import *

__all__ = ['KiteArgs', 'Kite']


@pulumi.input_type
class KiteArgs:
    def __init__(__self__, *,
                 span: pulumi.Input[float],
                 line_length: Optional[pulumi.Input[int]] = None,
                 shape: Optional[pulumi.Input['Shape']] = None,
                 tail: Optional[pulumi.Input['TailArgs']] = None):
        pulumi.set(__self__, "span", span)
        pulumi.set(__self__, "line_length", line_length)
        pulumi.set(__self__, "shape", shape)
        pulumi.set(__self__, "tail", tail)

    @property
    @pulumi.getter
    def span(self) -> pulumi.Input[float]:
        """
        The width of the sail in metres.
        """
        return pulumi.get(self, "span")

    @property
    @pulumi.getter(name="lineLength")
    def line_length(self) -> Optional[pulumi.Input[int]]:
        """
        The length of the line in metres.
        """
        return pulumi.get(self, "line_length")

    @property
    @pulumi.getter
    def shape(self) -> Optional[pulumi.Input['Shape']]:
        """
        The outline of the sail.
        """
        return pulumi.get(self, "shape")

    @property
    @pulumi.getter
    def tail(self) -> Optional[pulumi.Input['TailArgs']]:
        """
        The tail, if the kite has one.
        """
        return pulumi.get(self, "tail")


class Kite(pulumi.CustomResource):
    def __init__(__self__, resource_name: str, args: KiteArgs, opts: Optional[pulumi.ResourceOptions] = None):
        """
        A kite that stays in the air until it is deleted.

        ## Example Usage

        ```python
        import pulumi_kite as kite

        delta = kite.sky.Kite("delta", kite.sky.KiteArgs(
            span=1.8,
            shape=kite.sky.Shape.DELTA,
            tail=kite.sky.TailArgs(length=6)))
        ```
        """
        __self__._internal_init(resource_name, opts, __props__=args)

    def _internal_init(__self__, resource_name: str, opts: Optional[pulumi.ResourceOptions] = None, __props__=None):
        alias_opts = pulumi.ResourceOptions(aliases=[pulumi.Alias(type_="kite:sky/v20250301:Kite")])
        opts = pulumi.ResourceOptions.merge(opts, alias_opts)
        super(Kite, __self__).__init__(
            'kite:sky:Kite',
            resource_name,
            __props__,
            opts)

    @property
    @pulumi.getter
    def altitude(self) -> pulumi.Output[float]:
        """
        The height at the last reading, in metres.
        """
        return pulumi.get(self, "altitude")
