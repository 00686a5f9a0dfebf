"""What importing the package does, and what it offers."""

import importlib
import pkgutil
import re
import sys

import pytest

import oldmaid
from helpers import ROOT, run_python


def test_importing_loads_attrs_and_nothing_else():
    code = """
import sys
before = set(sys.modules)
import oldmaid, oldmaid.bots, oldmaid.odds, oldmaid.records, oldmaid.svg
import oldmaid.house_rules, oldmaid.languages, oldmaid.testing, oldmaid.wire
loaded = {name.split(".")[0] for name in set(sys.modules) - before}
print(*sorted(name for name in loaded - sys.stdlib_module_names if name[0] != "_"))
"""
    assert run_python("-c", code).split() == ["attr", "attrs", "oldmaid"]


def test_a_missing_extra_gives_the_install_command(monkeypatch):
    monkeypatch.setitem(sys.modules, "pettingzoo", None)
    monkeypatch.delitem(sys.modules, "oldmaid.pettingzoo", raising=False)
    with pytest.raises(oldmaid.MissingExtraError, match=r"pip install 'oldmaid\[pettingzoo\]'"):
        importlib.import_module("oldmaid.pettingzoo")


def documented():
    """The full name of all that the reference's directives show."""
    text = (ROOT / "docs" / "api.rst").read_text(encoding="utf-8")
    module, names = None, set()
    pattern = r"^\.\. (\w+):: ([\w.]+).*((?:\n +\S.*)*)"
    for directive, name, rest in re.findall(pattern, text, re.MULTILINE):
        if directive not in ("module", "automodule"):
            more = rest.split() if directive == "data" else []
            names |= {f"{module}.{each}" for each in (name, *more)}
            continue
        module = name
        if directive == "automodule" and "-members:" not in rest:
            names |= {f"{name}.{each}" for each in importlib.import_module(name).__all__}
    return names


MODULES = [each.name for each in pkgutil.iter_modules(oldmaid.__path__, "oldmaid.")]


@pytest.mark.parametrize("module", ["oldmaid", *(name for name in MODULES if "._" not in name)])
def test_every_public_name_is_in_the_reference(module):
    public = pytest.importorskip(module, exc_type=ImportError).__all__
    assert {f"{module}.{each}" for each in public} <= documented()
