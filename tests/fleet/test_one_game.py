"""Servers on one PostgreSQL database, as one game."""

import concurrent.futures
import contextlib
import json
import sqlite3
import subprocess
import unittest

from fleet import FOLLOWS_REDIRECTS, FleetTest, fetch
from postgres import PASSWORD
from wire_client import (COMMAND_REPORT, COMMAND_SET, COMMAND_SET_MAPS, DISCONNECT, REDIRECT, SAVED_RATING,
                         SURVIVAL_MODE, WELCOME)

PRIVATE, LOBBY = 4, 8


def rounded(answer):
    """SQLite's JSON has 15 digits."""
    return json.loads(json.dumps(answer), parse_float=lambda text: round(float(text), 9))


class OneGame(FleetTest):
    def follow(self, person, name, code=""):
        """Goes where the person is sent, as the game does."""
        redirect = person.expect(REDIRECT)
        address = redirect.string()
        moved = self.connect(next(server for server in self.servers if server.address == address), person.keys)
        return moved.enter(name, code=code, flags=FOLLOWS_REDIRECTS)

    def test_two_servers_that_race_for_a_name_give_it_to_one(self):
        servers = self.start_fleet(2)
        for number in range(5):
            people = [self.connect(server).shake_hands() for server in servers]
            for person, name in zip(people, (f"Ada {number}", f"ADA {number}")):
                person.hello(name)
            self.wait_until(lambda: self.sql(f"SELECT key FROM names WHERE name ILIKE 'ada {number}'"))
            (owner,), = self.sql(f"SELECT key FROM names WHERE name ILIKE 'ada {number}'")
            self.assertIn("name taken", next(person for person in people if person.key != owner).disconnect_reason())
        self.assertEqual(sum(len(self.ask(server, "players")) for server in servers), 5)

    def test_two_servers_that_race_for_ratings_count_every_round(self):
        servers = self.start_fleet(2, "--mode", "survival", "--round-seconds", 1, "--bots", 0)
        first = [self.enter(servers[0], name, mode=SURVIVAL_MODE) for name in ("Ada", "Bob")]
        second = [self.enter(servers[1], name, person.keys, mode=SURVIVAL_MODE)
                  for name, person in (("Bob", first[1]), ("Ada", first[0]))]
        # Both servers' rounds wait behind this lock, and then go at once.
        with subprocess.Popen([self.postgres.bin / "psql", "-Xq", self.url], stdin=subprocess.PIPE, text=True) as psql:
            print("BEGIN; LOCK rounds;", file=psql.stdin, flush=True)
            self.wait_until(lambda: self.sql("SELECT count(*) FROM pg_locks WHERE NOT granted") == [["2"]])
        for person in first + second:
            person.wait_until_saved(SAVED_RATING)
        for server in servers:
            server.popen.kill()
        rows = self.sql("SELECT ranked_rounds - count(*), rating - 1000 - sum(rating_change), count(*) > 1"
                        " FROM players JOIN results ON id = player_id WHERE rating_change IS NOT NULL GROUP BY id")
        self.assertEqual(rows, [["0", "0", "t"]] * 2)
        self.assertEqual(self.sql("SELECT sum(players) FROM ratings"), [["2"]])

    def test_the_operator_reaches_a_player_on_any_server(self):
        one, two = self.start_fleet(2)
        self.assertEqual({server["address"] for server in self.ask(one, "servers")}, {one.address, two.address})
        ada = self.win_a_quest(two, "Ada")
        self.assertEqual([player["server"] for player in self.ask(one, "find", "ada")], [two.address])
        self.ask(one, "tell", "Ada", "only", "you")
        self.ask(one, "say", "everyone")
        self.ask(one, "mute", "Ada", "--for", "1h", "--reason", "Loud")
        self.assertEqual([ada.hear(), ada.hear()], [("", "only you"), ("", "everyone")])
        self.assertRegex(str(ada.notice()), r"^muted until Loud \d+$")
        self.assertEqual(self.ask(two, "mutes")[0]["name"], "Ada")
        self.assertEqual(self.ask(one, "export", "Ada")["quests"][0]["moves"], 17)
        self.assertEqual(self.ask(one, "leaderboard", "--by", "quests")[0]["name"], "Ada")
        self.ask(one, "ban", "Ada")
        self.assertIn("banned", ada.disconnect_reason())
        self.assertIn("banned", self.refusal(self.add_server(), "Ada", ada.keys))
        self.ask(two, "unban", "Ada")
        ada = self.enter(two, "Ada", ada.keys)
        self.ask(one, "erase", "Ada", "--yes")
        self.assertIn("erased", ada.disconnect_reason())
        self.wait_until(lambda: not self.sql("SELECT 1 FROM names UNION SELECT 1 FROM players"))
        bot = self.enter(two, "Nameless", flags=1)
        self.assertEqual(self.ask(one, "kick", "Nameless")["kicked"], 1)
        self.assertEqual(bot.disconnect_reason(), "removed by operator")
        self.assertIn("not connected", self.admin_text("--state-dir", one.state, "find", "Nobody", status=1))
        self.assertIn("pg_dump", self.admin_text("--state-dir", one.state, "backup", "copy", status=1))

    def test_quick_play_brings_people_together_and_a_code_works_anywhere(self):
        servers = self.start_fleet(3)
        doors = [server.address for server in servers] + [server.page for server in servers]
        with concurrent.futures.ThreadPoolExecutor(len(doors)) as pool:
            crowd = list(pool.map(lambda door: self.start_bots(door, f"At {doors.index(door)}", "--count", 2), doors))
        self.assertEqual(sorted(len(self.ask(server, "players")) for server in servers), [0, 0, 12])
        empty = [server for server in servers if not self.ask(server, "players")]
        visitor = self.connect(empty[1]).shake_hands().hello("Visitor", flags=1)
        visitor.expect(WELCOME)
        self.wait_until(lambda: [room["players"] for room in self.room_of(visitor)["rooms"]] == [12])
        self.enter(empty[0], "Host", flags=PRIVATE)
        code = self.ask(empty[0], "arenas")[0]["code"]
        self.wait_until(lambda: self.sql("SELECT code FROM rooms") == [[code]])
        crowd.append(self.start_bots(empty[1].address, "Friend", "--code", code.lower(), "--lag", 20))
        crowd.append(self.start_bots(f"{empty[1].page}#{code}", "Phone"))
        self.assertEqual(self.ask(empty[0], "arenas")[0]["players"], 3)
        for bots in crowd:
            self.assertEqual(json.loads(bots.stop())["dropped"], 0)

    def test_a_drain_moves_a_room_with_its_code_its_settings_and_its_host(self):
        one, two = self.start_fleet(2)
        host = self.enter(one, "Host", flags=PRIVATE | LOBBY | FOLLOWS_REDIRECTS)
        code = self.ask(one, "arenas")[0]["code"]
        guest = self.enter(one, "Guest", code=code, flags=FOLLOWS_REDIRECTS)
        stays = self.enter(one, "Stays", code=code)
        for name, value in ("first-to", 7), ("bots", 1), ("round-seconds", 44):
            host.command(COMMAND_SET, name=name, value=value)
        host.command(COMMAND_SET_MAPS, maps=["klein", "torus"])
        self.wait_until(lambda: self.ask(one, "arenas")[0]["map"] == "Message in a Bottle")
        one.popen.terminate()
        self.follow(guest, "Guest", code)
        room = self.room_of(self.follow(host, "Host", code))
        self.assertEqual([person["name"] for person in room["people"] if person["host"]], ["Host"])
        lobby = room["lobby"]
        self.assertEqual((lobby["first_to"], lobby["bots"], lobby["round_seconds"], [map["id"] for map in lobby["maps"]]),
                         (7, 1, 44, ["klein", "torus"]))
        self.assertEqual(stays.disconnect_reason(), "server stopped")
        one.finish()
        self.wait_until(lambda: len(self.ask(two, "servers")) == 1)

    def test_a_private_room_outlives_its_server(self):
        one, _ = self.start_fleet(2)
        self.enter(one, "Host", flags=PRIVATE)
        code = self.ask(one, "arenas")[0]["code"]
        self.start_bots(one.address, "Friend", "--code", code, "--count", 2)
        self.wait_until(lambda: self.sql("SELECT code FROM rooms"))
        one.popen.kill()
        self.wait_until(lambda: [(arena["code"], arena["players"]) for arena in self.ask(self.servers[1], "arenas")] == [(code, 2)])

    def test_nobody_is_sent_to_another_key(self):
        one = self.add_server()
        self.add_server("--key-file", self.home / "other.key")
        one.wait_for("has another key")
        person = self.enter(one, "Ada", flags=FOLLOWS_REDIRECTS | PRIVATE | LOBBY)
        one.popen.terminate()
        self.assertEqual(person.next_of(REDIRECT, DISCONNECT)[0], DISCONNECT)

    def test_without_the_database_it_is_ready_and_never_shows_the_password(self):
        server = self.add_server("--log-format", "json")
        self.postgres.stop()
        try:
            server.wait_for("does not answer")
            self.enter(server, "Ada").command(COMMAND_REPORT, text="Nothing is saved")
            self.wait_until(lambda: fetch(server.probes + "health")[0] == 503)
            self.assertEqual([fetch(server.probes + probe)[0] for probe in ("live", "ready")], [200, 200])
            shown = [fetch(server.probes + "metrics")[1], str(self.ask(server, "status"))]
            self.assertIn("snakefold_store_failing 1", shown[0])
            for url in (self.url, f"postgresql://a:{PASSWORD}%zz@b/c", f"postgresql://a:x@{PASSWORD}@b/c",
                        f"postgresql://a:{PASSWORD}/x@b/c", f"mysql://a:{PASSWORD}@b"):
                shown += self.run_program("snakefold-server", "--bind", "127.0.0.1", "--port", 0, "--database", url, status=1)
        finally:
            self.postgres.start()
        server.wait_for("works again")
        self.assertEqual(self.sql("SELECT left(name, 5), text FROM reports"), [["Guest", "Nothing is saved"]])
        self.assertEqual(self.sql("SELECT name FROM names"), [])
        self.assertNotIn(PASSWORD, "".join(shown + server.log))

    def test_a_sqlite_state_is_copied_whole_and_only_into_an_empty_database(self):
        alone = self.start_server("--round-seconds", 1, "--bots", 2)
        ada = self.win_a_quest(alone, "Zoë \\ \"名\"")
        self.enter(alone, "Bob").command(COMMAND_REPORT, text="Zoë rude")
        for person in [self.enter(alone, name, mode=SURVIVAL_MODE) for name in ("Cy", "Di")]:
            person.wait_until_saved(SAVED_RATING)
        self.admin("ban", "192.0.2.0/24", "--for", "1d")
        self.assertIn("stop it first", self.admin_text("copy-to", self.url, status=1))
        alone.stop()
        alone = self.start_server()
        questions = [("export", ada.key), ("export", "Cy"), ("leaderboard", "--by", "rating"), ("bans",), ("reports",)]
        answers = [self.admin(*question) for question in questions]
        alone.stop()
        with contextlib.closing(sqlite3.connect(self.home / "state/snakefold.db")) as database, database:
            database.execute("INSERT INTO counters SELECT id, 'folds', 7 FROM players WHERE name = 'Cy'")
            database.execute("INSERT INTO days SELECT id, 1, 9, 0, '', 9, 0, NULL FROM players WHERE name = 'Di'")
        rows = self.admin("copy-to", self.url)["rows"]
        self.assertEqual(rows["days"], 1)
        self.assertEqual(self.sql("SELECT name, statistic, value FROM counters JOIN players ON id = player_id"),
                         [["Cy", "folds", "7"]])
        tables = {name for name, in self.query("SELECT name FROM sqlite_schema WHERE type = 'table'")}
        self.assertEqual(set(rows), tables - {"ratings", "rooms"})
        self.assertIn("empty database", self.admin_text("copy-to", self.url, status=1))
        (self.home / "state" / "server.key").rename(self.home / "fleet.key")
        shared = self.add_server()
        for question, answer in zip(questions, answers):
            self.assertEqual(rounded(self.ask(shared, *question)), rounded(answer))
        self.assertEqual([row["name"] for row in self.ask(shared, "daily", "--date", "1970-01-02")], ["Di"])
        self.assertEqual([won["date"] for won in self.ask(shared, "export", "Di")["days"]], ["1970-01-02"])
        self.win_a_quest(shared, "Newcomer")


if __name__ == "__main__":
    unittest.main()
