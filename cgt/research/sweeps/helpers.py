"""Making sure that a worker has the same rules as the process that runs the sweep.

A worker imports the user's modules for itself. What it finds may differ from what is in memory
here: a notebook may have set `helper.LIMIT`, or the file may have been edited since.
"""

from __future__ import annotations

import contextlib
import importlib
import os
import pickle
import sys
from dataclasses import dataclass

from cgt.base.errors import InputError
from cgt.base.words import listing
from cgt.model.walk import Walk

_MOST_BYTES_SENT = 1 << 20  # The job goes out with every batch.


@dataclass(frozen=True)
class Helpers:
    """What some rules read from modules that a worker imports."""

    names: list[tuple[str, str]]
    digest: str
    pickled: bytes
    process: bytes

    @classmethod
    def of(cls, rules: object) -> Helpers:
        import cloudpickle

        members = Walk(rules).members
        names = [name for name in members if name[0] in sys.modules and name[0] != "__main__"]
        names = [(home, name) for home, name in names if name in vars(sys.modules[home])]
        values, pickled = [members[name] for name in names], b""
        with contextlib.suppress(Exception):  # The worker's own may well be the same.
            pickled = cloudpickle.dumps(values)
        pickled = pickled if len(pickled) <= _MOST_BYTES_SENT else b""
        return cls(names, Walk(values).digest, pickled, _this_process())

    def adopt(self) -> None:
        """In a worker, take over the sender's values where they differ, or refuse to work."""
        if self.process == _this_process() or self._are_here():
            return
        with contextlib.suppress(Exception):
            for (module, name), value in zip(self.names, pickle.loads(self.pickled), strict=True):
                setattr(sys.modules[module], name, value)
        if not self._are_here():
            modules = listing(sorted({module for module, _ in self.names}), "or")
            raise InputError(
                f"The workers would use other rules than this process: {modules} is not the same "
                "there. If it has been edited, import it again or restart Python and the workers. "
                "With jobs=1 the sweep runs in this process."
            )

    def _are_here(self) -> bool:
        values = [getattr(importlib.import_module(home), name, ...) for home, name in self.names]
        return Walk(values).digest == self.digest


_STARTED = os.urandom(8)


def _this_process() -> bytes:
    return _STARTED + b"%d" % os.getpid()
