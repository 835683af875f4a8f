"""Private rooms, kept seats and names, as an operator sees them and across a restart."""

import contextlib
import json
import sqlite3
import unittest

from failures import TO_THE_FLAG
from operating import OperatorTest
from wire_client import (COMMAND_KICK, COMMAND_SET, COMMAND_SET_MAPS, COMMAND_START, QUEST_MODE, SAVED_CHECKPOINT,
                         SAVED_ROUND, WANT_SNAPSHOT, WELCOME)

PRIVATE, LOBBY = 4, 8


class Rooms(OperatorTest):
    def refusal_of_code(self, server, name, code, keys=None):
        person = self.connect(server, keys)
        person.shake_hands().hello(name, code=code).expect(WELCOME)
        person.say(WANT_SNAPSHOT)
        return person.disconnect_reason()

    def saved_rooms(self):
        return [json.loads(description) for description, in self.query("SELECT description FROM rooms")]

    def test_friends_find_their_room_after_a_stop_a_drain_and_a_crash(self):
        server = self.start_server()
        host = self.enter(server, "Host", flags=PRIVATE | LOBBY)
        code = self.admin("arenas")[0]["code"]
        friend = self.enter(server, "Friend", code=code)
        pest = self.enter(server, "Pest", code=code)
        host.command(COMMAND_KICK, name="Pest")
        for name, value in ("first-to", 1), ("bots", 0), ("teams", 2), ("round-seconds", 1):
            host.command(COMMAND_SET, name=name, value=value)
        host.command(COMMAND_SET_MAPS, maps=["klein", "torus"])
        for ending in "stop", "drain", "crash":
            if ending == "stop":
                self.wait_until(lambda: self.admin("arenas")[0]["map"] == "Message in a Bottle")
                server.stop()
            elif ending == "drain":
                self.admin("drain")
                server.finish()
            else:
                host.command(COMMAND_START)
                host.wait_until_saved(SAVED_ROUND)
                self.wait_until(lambda: self.saved_rooms()[0]["lobby"]["tally"])
                server.popen.kill()
                server.finish(-9)
            server = self.start_server()
            friend = self.enter(server, "Friend", friend.keys, code=code)
            host = self.enter(server, "Host", host.keys, code=code)
            room = self.room_of(host)
            self.assertEqual([(person["name"], person["host"]) for person in room["people"]], [("Friend", False), ("Host", True)])
            lobby = room["lobby"]
            self.assertEqual((lobby["first_to"], lobby["teams"], [map["id"] for map in lobby["maps"]]), (1, 2, ["klein", "torus"]))
            self.assertEqual(self.refusal_of_code(server, "Pest", code, pest.keys), "kept out of room")
        self.assertEqual(sorted(line["name"] for line in lobby["tally"]), ["Friend", "Host"])

        server.stop()
        server = self.start_server()
        self.admin("erase", "Friend", "--yes")
        self.assertEqual(self.saved_rooms(), [])
        server.stop()

    def test_a_room_that_the_operator_closes_is_gone_for_good_and_makes_way(self):
        config = self.write("server.conf", "[limits]\nmax-private-rooms = 1\n")
        server = self.start_server("--config", config)
        host = self.enter(server, "Ada", flags=PRIVATE | LOBBY)
        code = self.admin("arenas")[0]["code"]
        second = self.connect(server)
        second.shake_hands().hello("Bea", flags=PRIVATE).expect(WELCOME)
        second.say(WANT_SNAPSHOT)
        self.assertEqual(second.disconnect_reason(), "too many rooms")
        self.wait_until(self.saved_rooms)

        self.assertIn("--arena", self.admin_text("close", status=1))
        self.assertEqual(self.admin_text("close", "--arena", 1, "--reason", "Enough"), "Closed arena 1.\n")
        self.assertRegex(host.disconnect_reason(), "room closed by operator.*Enough")
        self.assertEqual(self.refusal_of_code(server, "Cy", code), "no such code")
        self.enter(server, "Di", flags=PRIVATE)
        server.stop()
        server = self.start_server()
        self.assertEqual(self.refusal_of_code(server, "Ed", code), "no such code")
        server.stop()

    def test_the_operator_sees_a_kept_seat_and_a_kick_frees_it(self):
        server = self.start_server()
        ada = self.enter(server, "Ada", flags=PRIVATE | LOBBY)

        def has_lost_her_connection():
            # A game that has been silent for a moment counts as crashed when its key comes again.
            self.connect(server, ada.keys).shake_hands().hello("Ada").expect(WELCOME)
            return self.admin("status")["kept_seats"] == 1
        self.wait_until(has_lost_her_connection)
        self.assertEqual([(arena["players"], arena["kept_seats"]) for arena in self.admin("arenas")], [(0, 1)])
        self.admin("kick", "Ada")
        self.assertEqual(self.admin("status")["kept_seats"], 0)
        self.wait_until(lambda: self.admin("arenas") == [])
        server.stop()

    def test_a_name_that_cannot_be_checked_gives_way_to_a_guests(self):
        server = self.start_server()
        owner = self.win_a_quest(server, "Ada")
        owner.leave()
        with contextlib.closing(sqlite3.connect(self.home / "state" / "snakefold.db", timeout=60)) as database:
            database.execute("ALTER TABLE names RENAME TO hidden")
            self.enter(server, "Ada")
            person = self.enter(server, "Ada", owner.keys, mode=QUEST_MODE, quest="second-thoughts")
            self.assertRegex(" ".join(player["name"] for player in self.admin("players")), r"^Guest \d{6} Guest \d{6}$")
            database.execute("ALTER TABLE hidden RENAME TO names")
        person.press(TO_THE_FLAG)
        person.wait_until_saved(SAVED_CHECKPOINT)
        self.assertEqual(self.query("SELECT name FROM players UNION ALL SELECT name FROM names"), [("Ada",), ("Ada",)])
        server.stop()


if __name__ == "__main__":
    unittest.main()
