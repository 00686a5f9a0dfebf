"""Replace each module that the page imports by its bytecode, in the page's two archives.

A browser would otherwise compile them at every visit, which takes most of the time to start. All of
the standard library as bytecode would be a much larger download, so this uses the page once, and
sees what that imports. A package that it does not touch, such as email, is left out. Any other
module stays as source, and is compiled if it is ever needed.

It runs in Pyodide, with python.zip unpacked in the working folder and the page's files in /files.
"""

import json
import py_compile
import sys
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from host import Host


def use_the_page() -> None:
    host = Host(post=lambda message: None)
    fields = json.dumps({"language": "de", "bots": "1", "list": "die Tür = door\n犬 = dog"})
    host.read_list(fields)
    host.sheet(fields)
    save = json.loads(host.deal(fields, "Ana"))["save"]
    host.open("key", save["table"], save["language"], save["lesson"])
    host.tick()


def bytecode(source: bytes, name: str) -> bytes:
    path = Path("/tmp/module.py")
    path.write_bytes(source)
    no_date = py_compile.PycInvalidationMode.UNCHECKED_HASH
    py_compile.compile(str(path), f"{path}c", name, doraise=True, invalidation_mode=no_date)
    return path.with_suffix(".pyc").read_bytes()


def rewrite(archive: Path, imported: set[str], root: Path) -> None:
    """`root` is where Python finds the archive's modules."""
    with ZipFile(archive) as old:
        contents = {name: old.read(name) for name in sorted(old.namelist())}
    packages = {Path(path).parent for path in imported} | {root}
    with ZipFile(archive, "w") as new:
        for name, content in contents.items():
            if str(root / name) in imported:
                name, content = f"{name}c", bytecode(content, name)
            elif name.endswith(".py") and (root / name).parent not in packages:
                continue
            # A ZipInfo has a fixed date, so the same source always gives the same archive.
            new.writestr(ZipInfo(name), content, ZIP_DEFLATED, compresslevel=9)


def main() -> None:
    use_the_page()
    specs = (getattr(module, "__spec__", None) for module in sys.modules.values())
    imported = {spec.origin for spec in specs if spec and spec.origin}
    rewrite(Path("/files/python.zip"), imported, Path.cwd())
    rewrite(Path("/files/pyodide/python_stdlib.zip"), imported, Path(json.__file__).parents[1])


if __name__ == "__main__":
    main()
