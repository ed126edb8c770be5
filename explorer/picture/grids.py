"""Small operations on values that lie on a regular grid."""

import numpy as np

from explorer.evaluation.sample import Floats, Mask


def grown(region: Mask) -> Mask:
    """A region (rows, columns), with the cells that touch it at a side or a corner."""
    padded = np.pad(region, 1)
    taller = padded[:-2] | padded[1:-1] | padded[2:]
    return np.asarray(taller[:, :-2] | taller[:, 1:-1] | taller[:, 2:])


def depths(region: Mask) -> Floats:
    """Each cell's distance, in cells, from the nearest that is outside the region or off the grid."""
    squared = np.where(np.pad(region, 1), np.inf, 0.0)
    for axis in range(region.ndim):  # a squared distance is a sum over the axes, so each is minimised alone
        lines = squared.swapaxes(0, axis)
        before, step = lines.copy(), 1
        while step < len(lines) and step**2 < lines.max():
            np.minimum(lines[step:], before[:-step] + step**2, out=lines[step:])
            np.minimum(lines[:-step], before[step:] + step**2, out=lines[:-step])
            step += 1
    return np.sqrt(squared[(slice(1, -1),) * region.ndim])
