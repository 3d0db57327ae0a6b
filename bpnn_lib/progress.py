"""What the reader sees while waiting. TQDM_DISABLE=1 in the environment silences all of it."""

import os
import sys
from typing import Any

from tqdm import tqdm


def progress(*steps: Any, **options: Any) -> tqdm:
    """A tqdm bar that appears only once the work has taken a second."""
    return tqdm(*steps, delay=1, position=0, **options)


def announce(message: str) -> None:
    if not os.environ.get("TQDM_DISABLE"):
        print(message, file=sys.stderr, flush=True)
