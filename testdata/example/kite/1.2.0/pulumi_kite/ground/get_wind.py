# coding=utf-8
# An example SDK in the style of a generated one.

import pulumi
from typing import Mapping, Optional, Sequence, Union
from .. import _utilities

__all__ = ['GetWindResult', 'get_wind']


@pulumi.output_type
class GetWindResult:
    def __init__(__self__, *,
                 speed: float):
        pulumi.set(__self__, "speed", speed)

    @property
    @pulumi.getter
    def speed(self) -> float:
        """
        The mean speed in metres per second.
        """
        return pulumi.get(self, "speed")


def get_wind(field_name: str, opts: Optional[pulumi.InvokeOptions] = None) -> GetWindResult:
    """
    Reads the wind at a flying field.

    :param str field_name: The name of the field.
    """
    __args__ = dict()
    __args__['fieldName'] = field_name
    return pulumi.runtime.invoke('kite:ground:getWind', __args__, opts=opts, typ=GetWindResult).value
