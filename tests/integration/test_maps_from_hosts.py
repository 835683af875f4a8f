"""A host's own map on a real server: both transports, the operator's view, a replay and a restart."""

import hashlib
import re
import unittest
import urllib.request

from operating import OperatorTest
from web_client import WebPerson
from wire_client import COMMAND_REPORT_MAP, COMMAND_SET, COMMAND_START, NEW_MAP, PIECE, WANT_MAP, WANT_SNAPSHOT, varint

PRIVATE, LOBBY = 4, 8
POND = "# Private\nname = <b>Pond %n\nauthor = Ada L.\nhint = Mind the edge\n[tiles]\n" + ("." * 64 + "\n") * 40


class HostMaps(OperatorTest):
    def fetch_map(self, person):
        """The next map, whose pieces may come between those of the room's description."""
        person.wait_for(NEW_MAP)
        person.maps_heard += 1
        person.say(WANT_MAP)
        text, bits = b"", 0
        while bits != 1:
            piece = person.expect(PIECE)
            bits = piece.varint()
            text += piece.data if bits >> 1 == 0 else b""
        person.say(WANT_SNAPSHOT, varint(person.maps_heard))
        return text

    def notice_about_maps(self, person):
        while "MAP" not in (code := person.notice().code):
            pass
        return code

    def test_a_map_from_a_browser_is_played_recorded_reported_and_missed_after_a_restart(self):
        self.write("page/index.html", "<p>The page</p>")
        config = self.write("server.conf", "[web]\nport = 0\nroot = page\n")
        server = self.start_server("--config", config, "--record", "--metrics-port", 0)
        page, metrics = (re.search(words + r" (\S+)", "".join(server.log))[1] for words in ("the page is at", "metrics are at"))
        host = WebPerson(page)
        self.addCleanup(host.close)
        host.enter("Ada", flags=PRIVATE | LOBBY)
        code = self.admin("arenas")[0]["code"]
        friend = self.enter(server, "Bea", code=code)
        host.send_map("[tiles]\n.?.\n")
        self.assertEqual(self.notice_about_maps(host), "MAP_NOT_VALID")
        host.send_map(POND)
        text = self.fetch_map(friend)
        self.assertIn(b"\nname = <b>Pond %n\n", text)
        self.assertNotIn(b"Private", text)
        digest = hashlib.sha256(text).hexdigest()
        server.wait_for(f"its host sent a map of 64x40, with the hash {digest[:16]}")
        with urllib.request.urlopen(metrics) as answer:
            self.assertEqual(re.findall(r"(?m)^snakefold_host_maps(\S*) (\d+)", answer.read().decode()),
                             [("", "1"), ("_taken_total", "1"), ("_refused_total", "1")])

        host.command(COMMAND_SET, name="round-seconds", value=1)
        host.command(COMMAND_START)
        friend.command(COMMAND_REPORT_MAP, text="rude")
        self.wait_until(lambda: self.admin("reports"))
        self.assertEqual([line.strip() for line in self.admin_text("reports").splitlines()[1:]],
                         [f"It is about Ada, whose key is {host.key}", "(the map's name): <b>Pond %n",
                          "(the map's author): Ada L.", "(the map's hint): Mind the edge"])
        server.wait_for("round 1 ended")
        server.stop()
        self.assertEqual(self.query("SELECT count(*) FROM rounds"), [(0,)])
        self.assertIn(text, min((self.home / "state/replays").iterdir()).read_bytes())

        server = self.start_server("--config", config)
        host = self.enter(server, "Ada", host.keys, code=code)
        self.assertEqual(self.room_of(host)["lobby"]["lost_map"], digest)
        host.send_map(POND)
        self.assertEqual(self.fetch_map(host), text)

        self.write("server.conf", "[web]\nport = 0\nroot = page\n[rooms]\nhost-maps = no\n")
        self.admin("reload")
        self.assertEqual(self.notice_about_maps(host), "HOST_MAP_REMOVED")
        server.stop()

    def test_the_flag_turns_them_off(self):
        host = self.enter(self.start_server("--host-maps", "no"), "Ada", flags=PRIVATE | LOBBY)
        self.assertFalse(self.room_of(host)["lobby"]["takes_maps"])
        host.send_map(POND)
        self.assertEqual(host.notice().code, "HOST_MAPS_OFF")


if __name__ == "__main__":
    unittest.main()
