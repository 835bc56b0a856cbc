# coding=utf-8
# An example SDK in the style of a generated one.

import pulumi
from typing import Mapping, Optional, Sequence, Union
from .. import _utilities

__all__ = ['WinchArgs', 'Winch']


@pulumi.input_type
class WinchArgs:
    def __init__(__self__, *,
                 capacity: pulumi.Input[int],
                 motorised: Optional[pulumi.Input[bool]] = None):
        pulumi.set(__self__, "capacity", capacity)
        pulumi.set(__self__, "motorised", motorised)

    @property
    @pulumi.getter
    def capacity(self) -> pulumi.Input[int]:
        """
        How much line the drum holds, in metres.
        """
        return pulumi.get(self, "capacity")

    @property
    @pulumi.getter
    def motorised(self) -> Optional[pulumi.Input[bool]]:
        """
        Whether a motor turns the drum.
        """
        return pulumi.get(self, "motorised")


class Winch(pulumi.CustomResource):
    def __init__(__self__, resource_name: str, args: WinchArgs, opts: Optional[pulumi.ResourceOptions] = None):
        """
        A drum that pays out a line and takes it in.
        """
        __self__._internal_init(resource_name, opts, __props__=args)

    def _internal_init(__self__, resource_name: str, opts: Optional[pulumi.ResourceOptions] = None, __props__=None):
        alias_opts = pulumi.ResourceOptions(aliases=[pulumi.Alias(type_="kite:ground:Reel")])
        opts = pulumi.ResourceOptions.merge(opts, alias_opts)
        secret_opts = pulumi.ResourceOptions(additional_secret_outputs=["releaseCode"])
        opts = pulumi.ResourceOptions.merge(opts, secret_opts)
        super(Winch, __self__).__init__(
            'kite:ground:Winch',
            resource_name,
            __props__,
            opts)

    @property
    @pulumi.getter(name="releaseCode")
    def release_code(self) -> pulumi.Output[str]:
        """
        The code that frees the line in an emergency.
        """
        return pulumi.get(self, "release_code")
