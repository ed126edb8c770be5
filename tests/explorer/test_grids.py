import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import ndimage

from explorer.picture.grids import depths, grown


def test_growing_a_region_agrees_with_scipy():
    region = np.random.RandomState(0).rand(20, 30) < 0.05
    assert_array_equal(grown(region), ndimage.maximum_filter(region, size=3))


@pytest.mark.parametrize("shape", [(200,), (40, 25), (9, 12, 15)])
@pytest.mark.parametrize("share", [0, 0.6, 0.99, 1])
def test_depths_agree_with_scipy(shape, share):
    region = np.random.RandomState(0).rand(*shape) < share
    expected = ndimage.distance_transform_edt(np.pad(region, 1))[(slice(1, -1),) * len(shape)]
    assert_allclose(depths(region), expected)
