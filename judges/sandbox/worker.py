"""The engine's handle on one fork server, which runs one job at a time."""

import os
import signal
import socket
import stat
import subprocess
import sys
import tempfile
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import PurePosixPath

import msgspec

from hardeval.judges.sandbox import launch
from hardeval.judges.sandbox.inside import messages, scratch
from hardeval.judges.sandbox.inside.messages import ANSWERS, FILE_BYTES, STDERR, STDOUT, Ending, SandboxJob
from hardeval.judges.sandbox.resident import Resident

EXCERPT_BYTES = 16_384


class SandboxError(Exception):
    """The sandbox failed, and not the code in it."""


class Finished(msgspec.Struct, frozen=True):
    ending: Ending
    stdout: bytes
    stderr: str
    """Its start and its end."""
    answers: bytes


def _memory_file(data: bytes = b"") -> int:
    if hasattr(os, "memfd_create"):
        fd = os.memfd_create("hardeval")
    else:
        fd, path = tempfile.mkstemp()
        os.unlink(path)
    written = 0
    while written < len(data):
        written += os.pwrite(fd, data[written:], written)
    return fd


def _read(fd: int, limit: int) -> bytes:
    data = os.pread(fd, EXCERPT_BYTES, 0)
    if len(data) == EXCERPT_BYTES < limit:
        return os.pread(fd, min(os.fstat(fd).st_size, limit), 0)
    return data


def _excerpt(fd: int) -> str:
    data = os.pread(fd, EXCERPT_BYTES, 0)
    if len(data) == EXCERPT_BYTES:
        data += os.pread(fd, EXCERPT_BYTES, max(EXCERPT_BYTES, os.fstat(fd).st_size - EXCERPT_BYTES))
    return data.decode(errors="replace")


class Worker:
    def __init__(self, isolation: launch.Isolation, readable: frozenset[str] = frozenset()) -> None:
        """Starts the server. Commands can be granted only the `readable` paths. Raises SandboxError."""
        self.isolation, self.readable = isolation, readable
        self.folder: int | None = None
        self._path = ""
        self._dirty = False
        self._resident: Resident | None = None
        self._log = _memory_file()
        self._channel, theirs = socket.socketpair()
        self._channel.settimeout(None)
        with theirs:
            try:
                # In a session of its own it outlives a signal to the engine's group, and cleans up.
                self._process = subprocess.Popen(
                    launch.command(isolation, readable),
                    stdin=theirs.fileno(),
                    stdout=self._log,
                    stderr=self._log,
                    env=launch.ENVIRONMENT,
                    cwd="/",
                    start_new_session=True,
                )
            except OSError as error:
                self._channel.close()
                os.close(self._log)
                raise SandboxError(str(error)) from error
        try:
            messages.send(self._channel, launch.settings(isolation))
            (self._path, self.landlock_abi), (self.folder,) = messages.receive(self._channel)
        except (EOFError, OSError):
            failure = self._failure()
            self.close()
            raise failure from None

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def run(
        self, job: SandboxJob, stdin: bytes = b"", task: bytes = b"", whole_stdout: bool = False
    ) -> Finished:
        """Runs a command, or Python's driver on `task`. Raises SandboxError."""
        fds: list[int] = []
        try:
            for data in (stdin, b"", b"") if job.command else (stdin, b"", b"", task, b""):
                fds.append(_memory_file(data))
            try:
                self.start(job, fds)
                ending = Ending(*messages.receive(self._channel)[0])
            except (EOFError, OSError):
                raise self._failure() from None
            self._dirty |= ending.wrote_files
            if ending.fault:
                raise SandboxError(ending.fault)
            stdout = _read(fds[STDOUT], job.output_bytes if whole_stdout else 0)
            answers = b"" if job.command else _read(fds[ANSWERS], FILE_BYTES)
            return Finished(ending, stdout, _excerpt(fds[STDERR]), answers)
        finally:
            for fd in fds:
                os.close(fd)

    def start(self, job: SandboxJob, fds: Sequence[int]) -> None:
        messages.send(self._channel, tuple(job), fds)

    def resident(self, job: SandboxJob) -> Resident:
        """That job, in a second sandbox that lasts no longer than this one. Raises SandboxError."""
        if self._resident and not (self._resident.alive and self._resident.job == job):
            ended, self._resident = self._resident, None
            ended.close()
        self._resident = self._resident or Resident(Worker(self.isolation, self.readable), job)
        return self._resident

    def write(self, files: Mapping[str, str | bytes], afresh: bool = False) -> None:
        """Puts files into the scratch folder: before any job has touched it, or else `afresh`."""
        if afresh:
            self.clear()
        self._dirty = True
        for name, text in files.items():
            for parent in reversed(PurePosixPath(name).parents[:-1]):
                with suppress(FileExistsError):
                    os.mkdir(parent, dir_fd=self.folder)
            with open(os.open(name, os.O_WRONLY | os.O_CREAT, 0o700, dir_fd=self.folder), "wb") as file:
                file.write(text.encode(errors="replace") if isinstance(text, str) else text)

    def read(self, name: str) -> bytes:
        """A file that a job left, or nothing if it left anything else under that name."""
        try:
            fd = os.open(name, os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK, dir_fd=self.folder)
        except OSError:
            return b""
        try:
            return _read(fd, FILE_BYTES) if stat.S_ISREG(os.fstat(fd).st_mode) else b""
        finally:
            os.close(fd)

    def make_executable(self) -> None:
        assert self.folder is not None
        scratch.make_executable(self.folder)

    def clear(self) -> None:
        if self._dirty and self.folder is not None:
            scratch.clear(self.folder)
        self._dirty = False

    def interrupt(self) -> None:
        """From any thread: has the server end its job and exit."""
        with suppress(OSError):
            self._channel.shutdown(socket.SHUT_RDWR)
        if resident := self._resident:
            resident.worker.interrupt()

    def close(self) -> None:
        self.interrupt()
        if self._resident:
            self._resident.close()
        try:
            self._process.wait(30)
        except subprocess.TimeoutExpired:
            os.killpg(self._process.pid, signal.SIGKILL)
            self._process.wait()
        if self.folder is not None:
            if self._process.returncode and not self.isolation.bubblewrap:
                self._clean_up_after_server(self.folder)
            os.close(self.folder)
        self._channel.close()
        os.close(self._log)

    def _clean_up_after_server(self, folder: int) -> None:
        """It was killed. Its job's first process died with it, but others may remain in its session."""
        for name in os.listdir("/proc") if sys.platform == "linux" else ():
            with suppress(OSError, ValueError):
                if os.getsid(int(name)) == self._process.pid:
                    os.killpg(os.getpgid(int(name)), signal.SIGKILL)
        with suppress(OSError):
            scratch.clear(folder)
            os.rmdir(self._path)

    def _failure(self) -> SandboxError:
        last_line = _excerpt(self._log).strip().rpartition("\n")[2]
        return SandboxError(last_line.removeprefix("OSError: ") or "the sandbox's server stopped")
