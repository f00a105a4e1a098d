"""Options on their way to the native module."""

import json
import os
from typing import Any

import numpy as np

Path = str | os.PathLike[str]


def encoded(**options: object) -> str:
    """The options as JSON. A grid search gives NumPy's numbers, which become plain ones."""

    def plain(value: Any) -> object:
        return value.tolist() if isinstance(value, np.generic | np.ndarray) else os.fspath(value)

    return json.dumps(options, default=plain, allow_nan=False)
