"""Reading files with a limit, and writing them atomically."""

import errno
import os
import shutil
import stat
import time
from contextlib import suppress
from functools import partial

_CHUNK = 2**16
# On Windows a reader or a virus scanner that holds the file makes a rename fail for a moment.
_RETRY_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.3)
# No Python code runs in this, so no interrupt can come before the file object has the descriptor.
_open_privately = partial(os.open, mode=0o600)


def read(path: str, limit: int) -> bytes:
    """Up to `limit` bytes. One read of that many would reserve it all, however small the file."""
    chunks = []
    with open(path, "rb") as file:
        while limit and (chunk := file.read(min(limit, _CHUNK))):
            chunks.append(chunk)
            limit -= len(chunk)
    return b"".join(chunks)


def write(path: str, data: bytes) -> None:
    """Write beside the file, flush to disk, and rename over it."""
    old = _replaceable(path)
    target = os.path.realpath(path)  # Through a symbolic link, as open() would go.
    folder = os.path.dirname(target)
    # The name is chosen first, so that the file can be removed wherever an interrupt falls.
    temporary = os.path.join(folder, f".oldmaid-{os.urandom(8).hex()}.tmp")
    try:
        os.stat(os.path.dirname(path) or os.curdir)  # The real path may skip a missing folder.
        with open(temporary, "xb", opener=_open_privately) as file:
            if old:
                _copy_owner(old, temporary)
                shutil.copystat(target, temporary)  # Before the write, which renews the time.
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        _replace(temporary, target)
    except BaseException as error:
        with suppress(OSError):
            os.unlink(temporary)
        if isinstance(error, OSError) and error.errno:
            raise OSError(error.errno, error.strerror, path) from None
        raise
    with suppress(OSError):  # Windows cannot flush a folder.
        _flush_folder(folder)


def _flush_folder(folder: str) -> None:
    handles: list[int] = []
    try:
        # One call opens it and keeps the descriptor. An interrupt could come before an assignment.
        handles.extend(map(os.open, [folder], [os.O_RDONLY]))
        os.fsync(handles[0])
    finally:
        for handle in handles:
            os.close(handle)


def _replaceable(path: str) -> os.stat_result | None:
    """The file that is there now, having refused whatever open() would not write to."""
    if os.path.basename(path) in ("", os.curdir, os.pardir):
        raise IsADirectoryError(errno.EISDIR, "The path names a folder; add a file name", path)
    try:
        old = os.stat(path)
    except FileNotFoundError:
        return None
    if not stat.S_ISREG(old.st_mode):
        raise OSError(errno.EINVAL, "Not a regular file", path)
    if not old.st_mode & 0o222 or not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, "The file is read-only", path)
    return old


def _copy_owner(old: os.stat_result, new: str) -> None:
    """A user may be allowed to set the group and not the owner. Windows has neither."""
    with suppress(OSError, AttributeError):
        shutil.chown(new, group=old.st_gid)
    with suppress(OSError, AttributeError):
        shutil.chown(new, user=old.st_uid)


def _replace(source: str, target: str) -> None:
    for pause in _RETRY_PAUSES:
        with suppress(PermissionError):
            return os.replace(source, target)
        time.sleep(pause)
    return os.replace(source, target)
