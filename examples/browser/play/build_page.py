"""Write the page, with all that it loads, into a folder. `nox -s site` gathers what this needs.

All that index.html loads goes into one folder, which is named after its contents. So a browser
cannot mix the files of two builds, whatever it has cached.
"""

import argparse
import hashlib
import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from string import Template

sys.path.insert(0, str(Path(__file__).parents[1]))  # For the browser table.
sys.path.insert(0, str(Path(__file__).parents[2]))  # For the package `support`.

import oldmaid
from oldmaid import house_rules
from oldmaid.languages import LANGUAGES, Narrator

from settings import HOUSE_RULES
from support.prompts import load_prompts

PLAY = Path(__file__).parent
BROWSER = PLAY.parent
EXAMPLES = BROWSER.parent

# What runs in the worker, besides the wheels.
MODULES = [
    PLAY / "form.py",
    PLAY / "host.py",
    PLAY / "pasted_list.py",
    PLAY / "settings.py",
    BROWSER / "room.py",
    BROWSER / "screen.py",
    BROWSER / "table.py",
]
PYODIDE_SCRIPTS = ["pyodide", "pyodide.asm"]
PYODIDE_DATA = ["pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json"]


def form_prompts(language: str) -> dict[str, object]:
    """The form's words. Some are the library's, which the form must show before Python loads."""
    say = Narrator(language)
    return {
        **load_prompts("browser", language),
        **load_prompts("play", language),
        **{field: house_rules.named(field).explain(language) for field in HOUSE_RULES},
        "variants": {variant.name: say(variant) for variant in oldmaid.VARIANTS},
    }


def pack_python(wheels: Path, archive: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        for wheel in wheels.glob("*.whl"):
            shutil.unpack_archive(wheel, folder, "zip")
        for module in MODULES:
            shutil.copy(module, folder)
        no_caches = shutil.ignore_patterns("__pycache__")
        shutil.copytree(EXAMPLES / "support", Path(folder, "support"), ignore=no_caches)
        shutil.make_archive(str(archive.with_suffix("")), "zip", folder)


def write_files(output: Path, pyodide: Path, wheels: Path) -> None:
    """All that index.html loads."""
    no_html = shutil.ignore_patterns("*.html")
    shutil.copytree(PLAY / "page", output, ignore=no_html)
    shutil.copytree(BROWSER / "page", output / "table", ignore=no_html)
    (output / "pyodide").mkdir()
    for name in PYODIDE_SCRIPTS:  # Some servers, such as nginx, have no media type for .mjs.
        shutil.copy(pyodide / f"{name}.mjs", output / "pyodide" / f"{name}.js")
    for name in PYODIDE_DATA:
        shutil.copy(pyodide / name, output / "pyodide")
    pack_python(wheels, output / "python.zip")
    subprocess.run(["node", PLAY / "precompile.mjs", pyodide, output], check=True)

    prompts = {language: form_prompts(language) for language in LANGUAGES}
    (output / "prompts.js").write_text(f"const PROMPTS = {json.dumps(prompts)};\n")
    downloads = ["python.zip", *(f"pyodide/{name}" for name in PYODIDE_DATA)]
    sizes = {path: (output / path).stat().st_size for path in downloads}
    (output / "sizes.js").write_text(f"export const SIZES = {json.dumps(sizes)};\n")


def fingerprint(folder: Path) -> str:
    digest = hashlib.sha256()
    for path in sorted(filter(Path.is_file, folder.rglob("*"))):
        digest.update(path.relative_to(folder).as_posix().encode() + path.read_bytes())
    return digest.hexdigest()[:16]


def build(output: Path, pyodide: Path, wheels: Path) -> None:
    output.mkdir(parents=True)
    files = output / "files"
    write_files(files, pyodide, wheels)
    files = files.rename(output / fingerprint(files))
    index = Template((PLAY / "page" / "index.html").read_text(encoding="utf-8"))
    (output / "index.html").write_text(index.substitute(files=files.name), encoding="utf-8")
    shutil.copytree(PLAY / "licences", output / "licences")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path, help="a folder that does not exist yet")
    parser.add_argument("--pyodide", type=Path, required=True, help="npm's package")
    parser.add_argument("--wheels", type=Path, required=True, help="oldmaid and its dependencies")
    args = parser.parse_args()
    build(args.output, args.pyodide, args.wheels)


if __name__ == "__main__":
    main()
