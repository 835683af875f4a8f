"""Prints the coverage of each top folder, and the functions that never ran, from gcovr's JSON."""

import collections
import json
import os
import sys


def share(counts: list[int]) -> str:
    ran = sum(count > 0 for count in counts)
    return f"{ran / max(len(counts), 1):6.1%} of {len(counts):5}"


def main() -> None:
    lines: dict[str, list[int]] = collections.defaultdict(list)
    branches: dict[str, list[int]] = collections.defaultdict(list)
    for file in json.load(sys.stdin)["files"]:
        # Headers are included through links in the build tree.
        path = os.path.relpath(os.path.realpath(file["file"]))
        for function in file["functions"]:
            if function["execution_count"] == 0:
                print(f"{path}:{function['lineno']}: {function['name']} never ran")
        code = [line for line in file["lines"] if not line["gcovr/noncode"]]
        for folder in path.split("/")[0], "total":
            lines[folder] += [line["count"] for line in code]
            branches[folder] += [branch["count"] for line in code for branch in line["branches"]]
    for folder in sorted(lines):
        print(f"{folder:8} {share(lines[folder])} lines, {share(branches[folder])} branches")


if __name__ == "__main__":
    main()
