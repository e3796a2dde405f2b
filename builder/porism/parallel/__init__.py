"""Work in other processes: our own workers, and other people's programs."""

from porism.parallel.pool import worker_count
from porism.parallel.spreading import Beside, spread

__all__ = ["Beside", "spread", "worker_count"]
