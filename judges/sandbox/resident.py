"""A sandboxed compiler that stays running from one submission to the next."""

import os
import socket
from collections.abc import Mapping
from contextlib import suppress
from typing import TYPE_CHECKING

from hardeval.judges.sandbox.inside.messages import SandboxJob

if TYPE_CHECKING:
    from hardeval.judges.sandbox.worker import Worker


class Resident:
    """The job's limits are for its whole life, so it also ends once it has been idle for that long."""

    def __init__(self, worker: "Worker", job: SandboxJob) -> None:
        """It takes the worker over."""
        self.worker, self.job = worker, job
        self.alive = True
        self._channel, theirs = socket.socketpair()
        self._channel.settimeout(None)
        with theirs, open(os.devnull, "wb") as nowhere, suppress(OSError):  # `make` finds that it is gone
            worker.start(job._replace(files=10**6), [theirs.fileno(), theirs.fileno(), nowhere.fileno()])

    def make(self, files: Mapping[str, str], request: str) -> dict[str, bytes]:
        """The files that it made of these. None at all if it failed, in whatever way."""
        answer = b""
        self.worker.write(files, afresh=True)
        with suppress(OSError):
            self._channel.sendall(f"{request}\n".encode())
            answer = self._channel.recv(1)
        self.alive = answer in (b"+", b"-")
        names = os.listdir(self.worker.folder) if answer == b"+" else []
        return {name: self.worker.read(name) for name in names if name not in files}

    def close(self) -> None:
        self._channel.close()
        self.worker.close()
