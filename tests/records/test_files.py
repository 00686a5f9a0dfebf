"""Records on disk."""

import contextlib
import itertools
import json
import os
import subprocess
import sys
import time
import tracemalloc

import pytest

from helpers import run_python, table
from oldmaid import Match, RecordError, Round, deal, records

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX files and signals")


@pytest.fixture
def saved(tmp_path):
    path = tmp_path / "game.json"
    records.save(deal(["Zoë", "Işık"], seed=1), str(path))
    return path


def test_save_writes_utf8_and_load_names_the_file(saved):
    assert '["Zoë", "Işık"],\n'.encode() in saved.read_bytes()
    assert records.load(saved, Round).seed == 1
    with pytest.raises(RecordError, match=r"game\.json: header: .* load it as a Round"):
        records.load(saved, Match)


def test_file_errors_name_the_path(tmp_path):
    for call in (records.load, lambda path: records.save(deal(2), path)):
        with pytest.raises(FileNotFoundError, match=r"game\.json"):
            call(tmp_path / "nowhere" / "game.json")
    with pytest.raises(OSError, match="Not a regular file"):
        records.save(deal(2), tmp_path)


@posix
def test_save_is_private_but_keeps_links_and_chosen_permissions(saved):
    assert saved.stat().st_mode & 0o777 == 0o600
    saved.chmod(0o640)
    link = saved.with_name("link.json")
    link.symlink_to(saved)
    records.save(deal(2, seed=2), link)
    assert (link.is_symlink(), saved.stat().st_mode & 0o777) == (True, 0o640)
    assert records.load(saved).seed == 2


@pytest.mark.parametrize("failing", ["fsync", "chmod", "replace"])
def test_a_failed_write_leaves_the_old_file_and_no_litter(saved, monkeypatch, failing):
    def fail(*args, **options):
        raise OSError("No space left on device")

    monkeypatch.setattr(os, failing, fail)
    with pytest.raises(OSError, match="No space"):
        records.save(deal(2, seed=2), saved)
    assert records.load(saved).seed == 1
    assert list(saved.parent.iterdir()) == [saved]


@posix
def test_the_data_reaches_the_disk_before_the_rename_and_the_folder_after(saved, monkeypatch):
    game, synced, handles = deal(2, seed=2), [], []

    def fsync(handle):
        handles.append(handle)
        spare = [path.read_text(encoding="utf-8") for path in saved.parent.glob(".oldmaid-*.tmp")]
        synced.append((os.path.samestat(os.fstat(handle), saved.parent.stat()), spare))

    monkeypatch.setattr(os, "fsync", fsync)
    records.save(game, saved)
    assert synced == [(False, [records.dumps(game)]), (True, [])]
    with pytest.raises(OSError, match="Bad file descriptor"):
        os.fstat(handles[-1])


KILLED = """
import os, resource, signal, sys
import oldmaid.records
path, when = sys.argv[1:]
if when == "mid-write":  # The kernel kills a process that writes past this size.
    signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500))
else:
    real = getattr(os, when)
    setattr(os, when, lambda *args: (real(*args), os.kill(os.getpid(), signal.SIGKILL)))
oldmaid.records.save(oldmaid.deal(2, seed=2), path)
"""


@posix
@pytest.mark.parametrize(("when", "seed"), [("mid-write", 1), ("fsync", 1), ("replace", 2)])
def test_a_killed_process_leaves_the_old_file_or_the_new(saved, when, seed):
    assert subprocess.run([sys.executable, "-c", KILLED, saved, when]).returncode < 0
    assert records.load(saved).seed == seed


def test_save_refuses_what_load_would_not_open(saved, monkeypatch):
    game = records.load(saved)
    monkeypatch.setattr(records._write, "MAX_BYTES", saved.stat().st_size)
    records.save(game, saved)
    game.offer()
    with pytest.raises(RecordError, match="larger than the limit"):
        records.save(game, saved)
    assert not records.load(saved).turn().offered


@pytest.mark.skipif(not hasattr(os, "geteuid") or os.geteuid(), reason="only root gives files away")
def test_save_keeps_the_owner_and_the_group(saved):
    os.chown(saved, 1234, 5678)
    records.save(deal(2, seed=2), saved)
    assert (saved.stat().st_uid, saved.stat().st_gid) == (1234, 5678)


def test_save_renews_the_time_of_the_file(saved):
    os.utime(saved, (0, 0))
    records.save(deal(2, seed=2), saved)
    assert saved.stat().st_mtime > 0


def test_save_keeps_extended_attributes(saved):
    try:
        os.setxattr(saved, "user.label", b"mine")
    except (AttributeError, OSError):
        pytest.skip("this file system has none")
    records.save(deal(2, seed=2), saved)
    assert os.getxattr(saved, "user.label") == b"mine"


def test_save_works_where_files_have_no_owners(saved, monkeypatch):
    monkeypatch.delattr(os, "chown", raising=False)
    records.save(deal(2, seed=2), saved)
    assert records.load(saved).seed == 2


def test_save_refuses_a_read_only_file(saved):
    saved.chmod(0o444)
    with pytest.raises(PermissionError, match=r"read-only.*game\.json"):
        records.save(deal(2, seed=2), saved)
    assert records.load(saved).seed == 1


@pytest.mark.parametrize("ending", ["saves/", "saves/.", "game.json/", "saves/../new.json"])
def test_save_makes_no_file_of_a_folders_name(saved, ending):
    with pytest.raises((IsADirectoryError, FileNotFoundError), match=r"saves|game"):
        records.save(deal(2, seed=2), f"{saved.parent}/{ending}")
    assert (list(saved.parent.iterdir()), records.load(saved).seed) == ([saved], 1)


def test_a_folder_that_takes_no_new_file_is_an_error_that_names_the_path(saved, monkeypatch):
    def full(*args):
        raise OSError(28, "No space left on device", ".oldmaid-x.tmp")

    monkeypatch.setattr(records._files, "_open_privately", full)
    with pytest.raises(OSError, match=r"No space.*game\.json"):
        records.save(deal(2), saved)


@pytest.mark.parametrize(("failures", "seed"), [(3, 2), (99, 1)])
def test_a_rename_that_windows_holds_up_is_tried_again_briefly(saved, monkeypatch, failures, seed):
    pauses, replace = [], os.replace

    def held(*paths):
        if len(pauses) < failures:
            raise PermissionError(13, "The file is being used by another process")
        replace(*paths)

    monkeypatch.setattr(os, "replace", held)
    monkeypatch.setattr(time, "sleep", pauses.append)
    with pytest.raises(PermissionError) if seed == 1 else contextlib.nullcontext():
        records.save(deal(2, seed=2), saved)
    assert (records.load(saved).seed, list(saved.parent.iterdir())) == (seed, [saved])
    assert 0 < sum(pauses) < 1


def test_loading_a_small_file_takes_little_memory(saved):
    tracemalloc.start()
    records.load(saved)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 2**20


STARVED = """
import resource, sys
from oldmaid import records
used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_CPU, (60, 60))
for spare in range(30, 70, 5):
    resource.setrlimit(resource.RLIMIT_AS, (used + spare * 2**20, -1))
    try:
        records.load(sys.argv[1])
    except MemoryError:
        print("refused")
"""


@pytest.mark.skipif(sys.platform != "linux", reason="limits the address space")
def test_a_real_lack_of_memory_does_not_hang(saved):
    record = json.loads(records.dumps(table("2C QS", "2D")))
    lap = [{"type": "draw", "by": by, "position": 0, "card": "QS"} for by in ("Ben", "Ana")]
    saved.write_text(json.dumps(record | {"moves": lap * 100_000}))
    assert run_python("-c", STARVED, saved) == "refused\n" * 8


@pytest.mark.skipif(sys.platform != "linux", reason="lists the open descriptors")
@pytest.mark.filterwarnings("ignore::ResourceWarning")  # The file object closes itself.
def test_an_interrupt_anywhere_leaves_no_file_and_no_descriptor(saved):
    """Python looks for Ctrl-C as each function starts, and as each built-in one returns."""
    text, descriptors = records.dumps(deal(2, seed=2)), os.listdir("/proc/self/fd")

    def is_interrupted(after):
        chances = itertools.count()

        def interrupt(frame, event, function):
            if event in ("call", "c_return") and next(chances) == after:
                raise KeyboardInterrupt

        try:
            sys.setprofile(interrupt)
            records._files.write(str(saved), text.encode())
        except KeyboardInterrupt:
            return True
        finally:
            sys.setprofile(None)
        return False

    seeds = []
    while is_interrupted(len(seeds)):
        assert list(saved.parent.iterdir()) == [saved]
        assert len(os.listdir("/proc/self/fd")) <= len(descriptors)
        seeds.append(records.load(saved).seed)
    assert (seeds[0], seeds[-1]) == (1, 2)
