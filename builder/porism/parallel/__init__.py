"""Work in other processes: our own workers, and other people's programs."""

from porism.parallel.pool import worker_count
from porism.parallel.spreading import spread

__all__ = ["spread", "worker_count"]
