"""Where decisions change: thresholds in 1D, curves in 2D, meshes in 3D, and the names of their shapes."""

from .boundaries import boundary, label_boundary, zero_set
from .piece import Piece
from .shapes import boundary_shape, shape_of

__all__ = ["Piece", "boundary", "boundary_shape", "label_boundary", "shape_of", "zero_set"]
