"""Standing rooms, moderators and reports, as the operator sets them up and sees them."""

import unittest

from operating import OperatorTest
from wire_client import COMMAND_BAN, COMMAND_REPORT


class Community(OperatorTest):
    def test_a_standing_room_has_its_own_settings_and_follows_a_reload(self):
        config = self.write("server.conf", "[game]\nbots = 0\n[room Light cycles]\nmode = trails\nbots = 3\n")
        server = self.start_server("--config", config)
        for flags in ["--room", "light cycles"], []:
            self.start("snakefold-bot", "--connect", server.address, *flags).wait_for("all 1 joined")
        self.assertEqual([(arena["room"], arena["mode"], arena["map"]) for arena in self.admin("arenas")],
                         [("Light cycles", "trails", "Grid"), (None, "arena", "Shift")])
        config.write_text("[room Other]\nmaps = klein\n")
        self.admin("reload")
        self.assertIn("no room of that name", self.run_program(
            "snakefold-bot", "--connect", server.address, "--room", "Light cycles", status=1)[1])
        self.run_program("snakefold-bot", "--connect", server.address, "--room", "Other", "--seconds", 0)

    def test_reports_and_a_moderators_acts_reach_the_operator_and_can_be_erased(self):
        config = self.write("server.conf", "")
        server = self.start_server("--config", config)
        moderator, ada, troll = (self.enter(server, name) for name in ("Mod", "Ada", "Troll"))
        self.write("keys.txt", f"\ufeff# Trusted\r\n\r\n  {moderator.key.upper()}  Mod, since May\r\n")
        config.write_text("[moderation]\nmoderators = keys.txt\n")
        self.admin("reload")
        troll.chat("rude '); DROP TABLE reports; --")
        self.assertEqual(ada.hear()[0], "Troll")
        ada.command(COMMAND_REPORT, text="Troll is rude")
        self.assertEqual(ada.notice().code, "REPORT_SAVED")
        report, = self.admin("reports")
        self.assertEqual((report["name"], report["about_key"], report["text"], report["chat"]),
                         ("Ada", troll.key, "Troll is rude", [{"name": "Troll", "text": "rude '); DROP TABLE reports; --"}]))
        self.assertIn(f"reports: Troll is rude\n    It is about Troll, whose key is {troll.key}\n    Troll: rude",
                      self.admin_text("reports"))

        moderator.command(COMMAND_BAN, name="Troll", text="rude", seconds=7200)
        server.wait_for(f"moderator Mod with key {moderator.key} banned {troll.key}")
        self.admin("mute", "Ada")
        (ban,), (mute,) = self.admin("bans"), self.admin("mutes")
        self.assertEqual((ban["name"], ban["given_by"], ban["reason"], mute["given_by"]), ("Troll", "Mod", "rude", "the operator"))
        self.assertLess(ban["given_at"], ban["expires_at"])
        self.admin("erase", "Troll", "--yes")
        self.assertEqual((self.admin("reports"), self.query("SELECT * FROM report_lines")), ([], []))

        config.write_text(f"[moderation]\nallowed-keys = {ada.key}\n")
        self.admin("reload")
        self.assertEqual([player["name"] for player in self.admin("players")], ["Ada"])
        stranger = self.connect(server).shake_hands().hello("Stranger")
        self.assertEqual(stranger.refusal(), f"key not listed {stranger.key}")


if __name__ == "__main__":
    unittest.main()
