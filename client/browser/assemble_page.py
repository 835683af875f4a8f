"""Puts the built game and the page together in a folder, and in a zip file beside it.

Nearly all files go in a folder that is named after their contents, and that index.html points to. So no
cache and no unfinished upload can give a browser files of two versions.
"""

import argparse
import base64
import gzip
import hashlib
import html
import json
import pathlib
import shutil
import zipfile
from collections.abc import Iterable

HERE = pathlib.Path(__file__).resolve().parent
PICTURE = HERE.parents[1] / "docs/images/territory.jpg"
# These keep their addresses from one version to the next, as the icons do.
OUTSIDE_THE_FOLDER = ["index.html", "service_worker.js", "load_failure.js", "manifest.webmanifest"]
LICENCES = ["libsdl2/LICENSE.txt", "libsodium/LICENSE", "jansson/LICENSE", "utf8proc/LICENSE.md", "qrencode/COPYING",
            "zlib/LICENSE", "expat/expat/COPYING", "/usr/share/doc/libcglm-dev/copyright"]


def licences_in(sources: pathlib.Path) -> bytes:
    text = b"game.wasm includes these libraries, and SQLite, which is in the public domain.\n"
    for path in (sources / licence for licence in LICENCES):
        if path.exists():
            text += f"\n== {path.parent.name} ==\n\n".encode() + path.read_bytes()
    return text


def checksum_of(contents: bytes) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(contents).digest()).decode()


def page_files(built: pathlib.Path, sources: pathlib.Path, address: str) -> dict[str, bytes]:
    """Returns the contents of each path."""
    def read(paths: Iterable[pathlib.Path]) -> dict[str, bytes]:
        return {path.name: path.read_bytes() for path in sorted(paths)}

    languages = sorted(path.stem for path in (HERE.parent / "po").glob("*.po"))
    inner = read([*(HERE / "page").iterdir(), built / "game.js", built / "game.wasm",
                  *(built / f"catalogues/{code}.mo" for code in languages)])
    outer = {name: inner.pop(name) for name in OUTSIDE_THE_FOLDER} | read(built.glob("icon-*.png"))
    checksums = {name: checksum_of(contents) for name, contents in (inner | outer).items()}
    folder = "game-" + hashlib.sha256(json.dumps(checksums).encode()).hexdigest()[:12]

    values = {"folder": folder, "game_bytes": str(len(inner["game.wasm"])), "languages": " ".join(languages),
              "address": html.escape(address.rstrip("/") + "/") if address else ""}
    page, worker = outer.pop("index.html"), outer.pop("service_worker.js")
    for name, value in values.items():
        page = page.replace(f"@{name}@".encode(), value.encode())
    kept = {f"{folder}/{name}": checksums[name] for name in inner} | dict.fromkeys(outer, "")
    worker = f"const FOLDER = '{folder}';\nconst FILES = {json.dumps(kept, indent=2)};\n\n".encode() + worker
    return {**{f"{folder}/{name}": contents for name, contents in inner.items()}, **outer,
            "picture.jpg": PICTURE.read_bytes(), "licences.txt": licences_in(sources), "index.html": page, "service_worker.js": worker}


def write_folder(files: dict[str, bytes], output: pathlib.Path) -> None:
    """snakefold-server sends FILE.gz in place of FILE."""
    shutil.rmtree(output, ignore_errors=True)
    for name, contents in files.items():
        path = output / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(contents)
        if path.suffix not in (".png", ".jpg"):
            (output / f"{name}.gz").write_bytes(gzip.compress(contents, mtime=0))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--built", type=pathlib.Path, required=True, help="the folder with game.wasm")
    parser.add_argument("--sources", type=pathlib.Path, required=True, help="the libraries' sources")
    parser.add_argument("--address", default="", help="where the page will be published")
    parser.add_argument("output", type=pathlib.Path)
    given = parser.parse_args()
    files = page_files(given.built, given.sources, given.address)
    write_folder(files, given.output)
    with zipfile.ZipFile(given.output.parent / "snakefold-web.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for name in files:
            archive.write(given.output / name, name)


if __name__ == "__main__":
    main()
