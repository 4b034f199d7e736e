"""The one way to run code in another process, confined or not.

The parent sends a function and its arguments as a pickle. The child answers in JSON, never in a
pickle, so that even a child that has been taken over can hand its parent nothing but data.
"""

from proofsweeper.process.parent import (
    Child,
    ChildCrashed,
    ChildFailed,
    ChildHung,
    ChildKilled,
    Limits,
)
from proofsweeper.process.pool import Pool

__all__ = ["Child", "ChildCrashed", "ChildFailed", "ChildHung", "ChildKilled", "Limits", "Pool"]
