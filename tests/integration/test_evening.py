"""Friends at real windows: one hosts from behind a router, and another joins from outside it.

It runs in a network namespace of its own, which is the home, and makes two more.
"""

import json
import os
import subprocess
import sys
import unittest

from desktop import SMALL, DesktopTest
from programs import BIN, Process

# CTest reports this exit status as a skip.
SKIPPED = 77
# miniupnpd forwards nothing from an address that is reserved, even one kept for examples.
ROUTER = "11.0.0.1"
NETWORK = f"""
    mount -t tmpfs none /run
    ip netns add router
    ip netns add outside
    ip link set lo up
    ip link add home type veth peer name lan netns router
    ip -n router link add wan type veth peer name line netns outside
    ip address add 192.168.7.20/24 dev home
    ip -n router address add 192.168.7.1/24 dev lan
    ip -n router address add {ROUTER}/24 dev wan
    ip -n outside address add 11.0.0.2/24 dev line
    ip link set home up
    for link in lo lan wan; do ip -n router link set $link up; done
    ip -n outside link set line up
    ip route add default via 192.168.7.1
    ip netns exec router sh -c 'echo 1 >/proc/sys/net/ipv4/ip_forward'
    ip netns exec router nft 'table inet filter {{
        chain miniupnpd {{}}
        chain prerouting_miniupnpd {{}}
        chain postrouting_miniupnpd {{}}
        chain prerouting {{ type nat hook prerouting priority -100; jump prerouting_miniupnpd; }}
    }}'
"""


def typing(text):
    return " ".join({" ": "space", "/": "slash", "-": "minus", ".": "period", ":": "colon"}.get(key, key) for key in text)


class Evening(DesktopTest):
    def open_window(self, name, *before):
        self.environment["HOME"] = str(self.home / name)
        self.start_display()
        game = Process([*before, BIN / "snakefold", *SMALL, "--verbose", "--json", "--name", name], self.environment)
        self.addCleanup(game.close)
        game.wait_for("page: Title")
        return game

    def start_router(self):
        config = self.write("miniupnpd.conf", "ext_ifname=wan\nlistening_ip=lan\nsecure_mode=yes\n"
                                              "uuid=00000000-0000-0000-0000-000000000001\n")
        router = Process(["ip", "netns", "exec", "router", "miniupnpd", "-d", "-f", config, "-P", self.home / "pid"],
                         self.environment)
        self.addCleanup(router.close)
        router.wait_for("HTTP listening")

    def forwarded(self):
        return subprocess.check_output("ip netns exec router nft list chain inet filter prerouting_miniupnpd".split(), text=True)

    def test_host_invite_change_the_settings_play_to_the_end_and_play_again(self):
        ada = self.open_window("Ada")
        self.choose(ada, "Host a game", "page: Lobby")
        self.choose(ada, "Open to the internet", "router: No router answered")
        self.start_router()
        self.press(ada, "Return", f"router: {ROUTER}")
        self.assertIn("192.168.7.20:8642", self.forwarded())

        bea = self.open_window("Bea", "ip", "netns", "exec", "outside")
        self.choose(bea, "Play online", "page: Play online")
        self.press(bea, typing(ROUTER) + " Return", "page: Server")
        self.choose(bea, "Play", "page: Lobby")
        for line in "/set first-to 1", "/set round-seconds 5", "/set bot-skill hard":
            self.xdotool("key", *typing(line).split(), "Return", environment=ada.environment)
        self.focus(ada, "Map")
        self.press(ada, "Right", "map: Atoll")
        bea.wait_for("map: Atoll")
        self.focus(bea, "I am ready")
        self.press(bea, "Return Escape", "page: Menu")
        self.choose(bea, "Keep it", "kept: .*/maps/atoll.map")
        self.press(bea, "Escape", "page: Lobby")
        for label in "Start", "Rematch.*":
            self.choose(ada, label, "round: started")
            bea.wait_for("round: started")
            for game in bea, ada:
                self.press(game, "Left", "page: Lobby")

        self.press(ada, "Escape", "page: Menu")
        self.choose(ada, "Leave", r"page: Leave\?")
        self.choose(ada, "Leave", "page: Title")
        ada.stop()
        self.assertNotIn("8642", self.forwarded())
        bea.stop()
        self.assertEqual(sum("map: " in line for line in bea.log), 2)

    def test_two_on_one_keyboard_go_online_together_and_steer_their_own_snakes(self):
        server = self.start_server("--bots", 0, "--map", "torus")
        ada = self.open_window("Ada")
        self.choose(ada, "Split screen", "page: Split screen")
        self.press(ada, "w", "player: W A S D")
        self.press(ada, "Up", "player: ")
        self.choose(ada, "Play online together", "page: Play online")
        self.press(ada, typing(server.address) + " Return", "page: Server")
        self.choose(ada, "Play", "round: started")
        server.wait_for("arena 1: Ada 2 joined")
        self.keep_pressing("Left", "Right")
        self.keep_pressing("v")
        for _ in range(24):
            ada.wait_for("View: ")
        result = json.loads(ada.stop())
        self.assertEqual((result["turns"], result["guests"][0]["turns"] > 0), (0, True))


if __name__ == "__main__":
    if sys.argv[1:2] == ["--inside"]:
        del sys.argv[1]
        subprocess.run(["bash", "-ec", NETWORK], check=True)
        unittest.main()
    elif subprocess.run(["unshare", "-rnm", "true"], check=False).returncode:
        print("skipped: namespaces are not allowed here")
        sys.exit(SKIPPED)
    else:
        os.execvp("unshare", ["unshare", "-rnm", sys.executable, "-B", __file__, "--inside", *sys.argv[1:]])
