"""The page as a screen reader has it: through Chromium's accessibility tree, and never through the picture."""

import collections
import re

from test_page import PageTest

STEPS = {"Up": (0, -1), "Right": (1, 0), "Down": (0, 1), "Left": (-1, 0)}
# This keeps all that the live region is given.
LISTEN = """window.heard = [];
    addEventListener('DOMContentLoaded', () => new MutationObserver(changes => {
        changes.forEach(change => change.addedNodes.forEach(node => heard.push(node.textContent)));
    }).observe(document.querySelector('[aria-live=polite]'), { childList: true }));"""
Node = collections.namedtuple("Node", "role name id states")


def numbers_in(words):
    return [int(number) for number in re.findall(r"\d+", words)]


def route_through(board):
    """Finds a shortest walk from the words for a board that has only walls, gaps and a cone."""
    width, height = numbers_in(re.search(r"The board is .*? high", board)[0])
    free = {(x, y) for x in range(1, width + 1) for y in range(1, height + 1)}
    for row, runs in re.findall(r"(?:Walls|Gaps) in row (\d+): (.*)", board):
        for run in map(numbers_in, runs.split(",")):
            free -= {(x, int(row)) for x in range(run[0], run[-1] + 1)}
    head, cone = (tuple(numbers_in(re.search(pattern, board)[0])) for pattern in (r"At .*?\.", r"Cone: .*"))
    routes = [(head, [])]
    for (x, y), route in routes:
        for name, (across, down) in STEPS.items():
            if (place := (x + across, y + down)) in free:
                free.remove(place)
                routes.append((place, route + [name]))
    return dict(routes)[cone]


class ScreenReader(PageTest):
    def tree(self):
        return [Node(node["role"]["value"], node.get("name", {}).get("value", ""), node.get("backendDOMNodeId"),
                     {state["name"]: state["value"].get("value") for state in node.get("properties", [])})
                for node in self.browser.command("Accessibility.getFullAXTree")["nodes"] if not node["ignored"]]

    def find(self, role, name, **states):
        return self.browser.wait_until(lambda: next((node for node in self.tree() if node.role == role and
                                                     re.fullmatch(name, node.name) and states.items() <= node.states.items()), None))

    def act_on(self, node, script="this.click()"):
        element = self.browser.command("DOM.resolveNode", backendNodeId=node.id)["object"]["objectId"]
        return self.browser.command("Runtime.callFunctionOn", objectId=element, returnByValue=True,
                                    functionDeclaration=f"function () {{ return {script} }}")["result"].get("value")

    def hear(self):
        return self.browser.wait_until(lambda: self.browser.evaluate("heard.shift()"))

    def test_a_quest_is_found_and_won_by_ear(self):
        self.browser = browser = self.open("", LISTEN)
        self.find("dialog", "Snakefold")
        settings = self.find("button", "Settings")
        self.act_on(settings, "this.focus()")
        browser.press("Enter")
        self.change_settings()
        self.act_on(self.find("button", "Back"))
        self.find("button", "Settings", focused=True)

        # A real pointer goes through the element to the widget under it, once it has moved.
        quests = self.find("button", "Quests")
        x, y = self.act_on(quests, "(box => [box.x + box.width / 2, box.y + box.height / 2])(this.getBoundingClientRect())")
        browser.command("Input.dispatchMouseEvent", type="mouseMoved", x=x - 5, y=y)
        browser.click(x, y)
        self.act_on(self.find("button", "First Steps, Not solved, .*"))
        self.win()
        self.act_on(self.find("button", "Quests"))
        self.find("button", "First Steps, Solved perfectly, .*")

    def change_settings(self):
        self.find("heading", "Settings")
        switch = self.find("switch", "Reduced motion", checked="false")
        self.act_on(switch)
        self.assertEqual(self.find("switch", "Reduced motion", checked="true", focused=True).id, switch.id)
        music = self.find("slider", "Music volume")
        before = self.act_on(music, "this.ariaValueText")
        self.act_on(music, "this.stepDown(), this.dispatchEvent(new Event('input', { bubbles: true }))")
        self.browser.wait_until(lambda: self.act_on(music, "this.ariaValueText") != before)
        self.browser.press("ArrowRight")
        self.browser.wait_until(lambda: self.act_on(music, "this.ariaValueText") == before)

    def win(self):
        self.assertRegex(self.hear(), r"^First Steps\. Reach the cone\. .* At column 2, row 2\. .* B reads the whole board\.$")
        self.find("application", "Board", focused=True)
        self.browser.press("b")
        board = self.hear()
        self.act_on(self.find("button", "Read the whole board"))
        self.assertEqual(self.hear(), board)
        self.browser.press("ArrowUp")
        self.assertRegex(self.hear(), r"^Moved\. At column 2, row 1\. Up: closed edge\.")
        self.act_on(self.find("button", "Undo"))
        self.assertRegex(self.hear(), r"^Back at the start\.")
        self.act_on(self.find("button", "Hint"))
        self.assertRegex(self.hear(), "Reach the green cone")
        buttons = {name: self.find("button", name) for name in STEPS}
        for name in route_through(board):
            self.act_on(buttons[name])
        self.browser.wait_until(lambda: self.hear().startswith("Solved in 16 moves!"))
