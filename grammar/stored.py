"""Files in the user's cache folder, for what is slow to work out and the same on every run."""

import json
import os
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any


def key_of(*sources: str) -> str:
    return sha256("\0".join(sources).encode()).hexdigest()[:16]


def fetch(key: str) -> Any:
    """None if there is no such file, or a broken one."""
    with suppress(OSError, RuntimeError, ValueError):
        return json.loads((folder() / f"{key}.json").read_bytes())
    return None


def keep(key: str, data: object) -> None:
    keep_bytes(f"{key}.json", json.dumps(data, ensure_ascii=False).encode())


def keep_bytes(name: str, data: bytes) -> None:
    with suppress(OSError, RuntimeError):
        folder().mkdir(mode=0o700, parents=True, exist_ok=True)
        (folder() / name).parent.mkdir(exist_ok=True)
        # Another process may be reading, so the file appears whole or not at all.
        with NamedTemporaryFile(dir=folder(), delete=False) as partial:
            partial.write(data)
        Path(partial.name).replace(folder() / name)


def folder() -> Path:
    """Never a shared temporary folder, nor one that depends on where the command is run."""
    base = Path(os.environ.get("LOCALAPPDATA" if os.name == "nt" else "XDG_CACHE_HOME", ""))
    return (base if base.is_absolute() else Path.home() / ".cache") / "sgc"
