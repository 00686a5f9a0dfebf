"""Reading files with a limit, and writing them atomically."""

import contextlib
import errno
import os
import stat
import tempfile
import time

_CHUNK = 2**16
# On Windows a reader or a virus scanner that holds the file makes a rename fail for a moment.
_RETRY_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.3)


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
    target = os.path.realpath(path)  # Through a symbolic link, as open() would go.
    old = _replaceable(path, target)
    folder = os.path.dirname(target)
    try:
        handle, temporary = tempfile.mkstemp(prefix=".oldmaid-", suffix=".tmp", dir=folder)
    except OSError as error:
        raise OSError(error.errno, error.strerror, path) from None
    try:
        with open(handle, "wb") as file:
            file.write(data)
            file.flush()
            if old:
                _copy_access(target, old, temporary)
            os.fsync(handle)
        _replace(temporary, target)
    except BaseException:
        with contextlib.suppress(OSError):
            os.unlink(temporary)
        raise
    with contextlib.suppress(OSError):  # Windows cannot flush a folder.
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


def _replaceable(path: str, target: str) -> os.stat_result | None:
    """The file that is there now, having refused whatever open() would not write to."""
    if os.path.basename(path) in ("", os.curdir, os.pardir):
        raise IsADirectoryError(errno.EISDIR, "The path names a folder; add a file name", path)
    try:
        os.stat(os.path.dirname(path) or os.curdir)  # The real path may skip a missing folder.
    except OSError as error:
        raise OSError(error.errno, error.strerror, path) from None
    try:
        old = os.stat(path)
    except FileNotFoundError:
        return None
    if not stat.S_ISREG(old.st_mode):
        raise OSError(errno.EINVAL, "Not a regular file", path)
    if not old.st_mode & 0o222 or not os.access(target, os.W_OK):
        raise PermissionError(errno.EACCES, "The file is read-only", path)
    return old


def _copy_access(target: str, old: os.stat_result, new: str) -> None:
    """Keep the owner, the group, any access list and the mode, as far as this user may."""
    if hasattr(os, "chown"):
        for owner, group in ((-1, old.st_gid), (old.st_uid, -1)):
            with contextlib.suppress(OSError):
                os.chown(new, owner, group)
    with contextlib.suppress(OSError, AttributeError):  # Only Linux has these.
        for name in os.listxattr(target):
            with contextlib.suppress(OSError):
                os.setxattr(new, name, os.getxattr(target, name))
    os.chmod(new, stat.S_IMODE(old.st_mode))


def _replace(source: str, target: str) -> None:
    for pause in _RETRY_PAUSES:
        with contextlib.suppress(PermissionError):
            return os.replace(source, target)
        time.sleep(pause)
    return os.replace(source, target)
