"""Reading files with a limit, and writing them atomically."""

import contextlib
import errno
import os
import stat
import tempfile


def read(path: str, limit: int) -> bytes:
    with open(path, "rb") as file:
        return file.read(limit)


def write(path: str, data: bytes) -> None:
    """Write beside the file, flush to disk, and rename over it."""
    target = os.path.realpath(path)  # Through a symbolic link, as open() would go.
    folder = os.path.dirname(target)
    mode = os.stat(target).st_mode if os.path.exists(target) else stat.S_IFREG | 0o600
    if not stat.S_ISREG(mode):
        raise OSError(errno.EINVAL, "Not a regular file", path)
    try:
        handle, temporary = tempfile.mkstemp(prefix=".oldmaid-", suffix=".tmp", dir=folder)
    except OSError as error:
        raise OSError(error.errno, error.strerror, path) from None
    try:
        with open(handle, "wb") as file:
            file.write(data)
            file.flush()
            os.fsync(handle)
        os.chmod(temporary, stat.S_IMODE(mode))
        os.replace(temporary, target)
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
