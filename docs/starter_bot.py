#!/usr/bin/env python3
"""A Snakefold bot that heads for food and keeps out of dead ends.

snakefold-bot --exec "python3 starter_bot.py"
"""

import json
import sys
from typing import Any

Links = list[list[int | None]]
LOOK_AHEAD_CELLS = 300


def worth(start: int, links: Links, blocked: set[int], food: set[int], length: int) -> tuple[int, int]:
    """Spreads out from a cell. Room to live in counts first, and then how near the food is."""
    distances = {start: 0}
    queue = [start]
    for cell in queue:
        for neighbour in links[cell]:
            if neighbour is not None and neighbour not in blocked and neighbour not in distances:
                distances[neighbour] = distances[cell] + 1
                queue.append(neighbour)
        if len(queue) > LOOK_AHEAD_CELLS:
            break
    nearest = min((distances[cell] for cell in food if cell in distances), default=LOOK_AHEAD_CELLS)
    return min(len(queue), 2 * length), -nearest


def choose(step: dict[str, Any], links: Links) -> str:
    blocked = set(step["closed"])
    for snake in [step["you"], *step["others"]]:
        blocked.update(snake["body"])
    options = {move: worth(cell, links, blocked, set(step["food"]), step["you"]["length"])
               for move, cell in step["moves"].items() if cell is not None and cell not in blocked}
    return max(options, key=options.__getitem__, default="forward")


def main() -> None:
    links: dict[str, Links] = {}
    for line in sys.stdin:
        message = json.loads(line)
        if message["type"] == "links":
            links[message["topology"]] = message["links"]
        elif message["type"] == "step":
            move = choose(message, links[message["topology"]])
            print(json.dumps({"tick": message["tick"], "move": move}), flush=True)


if __name__ == "__main__":
    main()
