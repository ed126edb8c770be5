"""Small operations on values that lie on a regular grid."""

from collections.abc import Callable

import numpy as np

from explorer.evaluation.sample import Floats, Mask

# The cubic B-spline: row k holds the weights of four neighbouring knots that multiply tᵏ.
B_SPLINE = np.array([[1, 4, 1, 0], [-3, 0, 3, 0], [3, -6, 3, 0], [-1, 3, -3, 1]]) / 6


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


def smooth_surface(heights: Floats) -> Callable[[Floats], Floats]:
    """The cubic spline through `heights` (r, r), as a function of points (n, 2) measured in cells."""
    size = len(heights)

    def weights(positions: Floats) -> tuple[np.ndarray, Floats]:
        whole, part = np.divmod(positions.clip(0, size - 1), 1)
        knots = (whole.astype(np.intp)[:, None] + np.arange(-1, 3)).clip(0, size - 1)
        return knots, np.vander(part, 4, increasing=True) @ B_SPLINE

    own, shares = weights(np.arange(float(size)))
    at_knots = np.zeros((size, size))
    np.add.at(at_knots, (np.arange(size)[:, None], own), shares)
    coefficients = np.linalg.solve(at_knots, np.linalg.solve(at_knots, heights).T).T

    def height(points: Floats) -> Floats:
        (rows, down), (columns, across) = weights(points[:, 0]), weights(points[:, 1])
        patches = coefficients.take(size * rows[:, :, None] + columns[:, None])
        return np.asarray(np.einsum("nj,nj->n", np.einsum("ni,nij->nj", down, patches), across))

    return height
