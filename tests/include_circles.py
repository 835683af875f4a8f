"""Fails if modules include each other in a circle. A module is a .c file and the .h file of the same name."""

import graphlib
import pathlib
import re
import sys

ROOT = pathlib.Path(__file__).resolve().parents[1]


def module_of(path: pathlib.Path) -> str:
    """The name by which others include it, such as rules/world."""
    return f"{path.parent.name}/{path.stem}"


def main() -> None:
    includes: dict[str, set[str]] = {}
    for folder in ("client", "common", "maps", "server", "tests"):
        for path in (ROOT / folder).rglob("*.[ch]"):
            included = set(re.findall(r'^#include "(.+)\.h"', path.read_text(), re.MULTILINE))
            includes.setdefault(module_of(path), set()).update(included - {module_of(path)})
    try:
        graphlib.TopologicalSorter(includes).prepare()
    except graphlib.CycleError as error:
        sys.exit("These modules include each other in a circle: " + " -> ".join(reversed(error.args[1])))


if __name__ == "__main__":
    main()
