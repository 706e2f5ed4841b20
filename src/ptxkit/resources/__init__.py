"""What only ptxas knows: a kernel's real registers and spills, and the occupancy that follows."""

from ptxkit.resources.ptxas import PtxasError
from ptxkit.resources.usage import Resources, measure

__all__ = ["PtxasError", "Resources", "measure"]
