"""snakefold-admin, against the real server."""

import contextlib
import datetime
import json
import os
import socket
import sqlite3
import stat
import time
import unittest

from failures import PRIVATE
from operating import NOBODY, OperatorTest, needs_root, open_map
from programs import DEADLINE, Process
from wire_client import SAVED_ROUND, SURVIVAL_MODE, WELCOME, Notice

BOT_FLAG = 1
AWKWARD_NAMES = ["'); DROP TABLE names;--", '","x":1}\\', "%s%n$(id)", "--json", "0.0.0.0/0", "蛇のゲーム"]


class Reports(OperatorTest):
    def test_they_show_who_is_where_and_names_stay_text(self):
        server = self.start_server("--name", "The Pit", "--map", "klein", "--max-players", 9)
        for report in "arenas", "players", "bans", "mutes", "leaderboard":
            self.assertEqual(self.admin_text(report), "None.\n")
        keys = {name: self.enter(server, name).key for name in AWKWARD_NAMES}
        watcher = self.enter(server, "Watcher", flags=2)

        status = self.admin("status")
        self.assertEqual(status, status | {"name": "The Pit", "address": server.address, "key": watcher.server_key,
                                           "players": 7, "max_players": 9, "arenas": 1, "draining": False})
        self.assertRegex(self.admin_text("status"), r"(?m)^Max players +9$")
        arena, = self.admin("arenas")
        self.assertEqual(arena, arena | {"arena": 1, "mode": "arena", "surface": "klein", "players": 6,
                                         "spectators": 1, "code": None})
        self.assertRegex(self.admin_text("arenas"), r"^Arena +Mode +Map .*\n +1 +arena ")
        players = self.admin("players")
        self.assertEqual({row["name"]: row["key"] for row in players if row["role"] == "player"}, keys)
        table = self.admin_text("players")
        for name, key in keys.items():
            row, = [row for row in table.splitlines() if row.endswith(key[:12])]
            self.assertEqual(row[:len(name) + 2], name + "  ")
        self.assertRegex(table, r"Watcher +spectator +1 +- +no +127.0.0.1")
        for name in AWKWARD_NAMES[:4]:
            self.assertEqual(self.admin("export", "--", name)["names"], [name])
        self.assertIn("more than one meaning", self.admin_text("ban", "0.0.0.0/0", status=1))
        server.stop()
        self.assertEqual({row["name"]: row["key"] for row in self.leaders_after_restart()}, keys)

    def leaders_after_restart(self):
        server = self.start_server()
        self.assertEqual(len(self.admin("leaderboard", "--limit", 2)), 2)
        self.assertEqual(self.admin("leaderboard", "--by", "rating"), [])
        self.assertRegex(self.admin_text("leaderboard"), r"^Rank +Name +Score")
        leaders = self.admin("leaderboard")
        server.stop()
        return leaders

    def test_a_server_that_is_in_no_fleet_lists_itself_and_finds_its_players(self):
        server = self.start_server()
        self.enter(server, "Ada")
        self.environment["SNAKEFOLD_SERVER_STATE_DIR"] = "state"
        servers, _ = self.run_program("snakefold-admin", "--json", "servers")
        self.assertEqual([row["players"] for row in json.loads(servers)], [1])
        self.assertEqual([row["name"] for row in self.admin("find", "ada")], ["Ada"])
        self.assertIn("Nobody", self.admin_text("find", "Nobody", status=1))
        server.stop()

    def test_mistakes_are_named(self):
        self.assertIn("no server is running in state", self.admin_text("status", status=1))
        server = self.start_server()
        for words, status, cause in [([], 2, "name a command"),
                                     (["stats"], 2, "unknown command"),
                                     (["kick", "Ada", "--for", "1d"], 2, "kick does not take --for"),
                                     (["ban", "Ada", "--for", "7"], 2, "such as 30m"),
                                     (["ban", "Ada", "Lovelace"], 2, "one argument"),
                                     (["erase", "Ada"], 2, "add --yes"),
                                     (["ban", "Ada"], 1, "not a player's name"),
                                     (["ban", "192.0.2.0/33"], 1, "not a player's name"),
                                     (["ban", "192.0.2.1", "--reason", "a\nb"], 1, "one line"),
                                     (["unban", "192.0.2.1"], 1, "there is no ban"),
                                     (["kick", "192.0.2.1"], 1, "not connected"),
                                     (["export", "192.0.2.1"], 1, "kept by key"),
                                     (["say", "\x1b[2J"], 1, "printable"),
                                     (["say", "Hi", "--arena", 3], 1, "no arena has the number 3"),
                                     (["map", "nowhere"], 1, "stock arenas are"),
                                     (["map", "second-thoughts"], 1, "is a quest")]:
            self.assertIn(cause, self.admin_text(*words, status=status))
        server.stop()


class Socket(OperatorTest):
    def call(self):
        caller = self.enterContext(socket.socket(socket.AF_UNIX))
        caller.settimeout(DEADLINE)
        caller.connect(str(self.home / "state/admin.sock"))
        return caller

    def test_bad_requests_are_answered_and_a_silent_caller_holds_nobody_up(self):
        server = self.start_server()
        slow = self.call()
        slow.sendall(b'{"command": ')
        for request, cause in [(b"[]\n", "JSON object"), (b"x" * 16385, "16 KiB"), (b'{"command": 1}\n', "no command"),
                               (b'{"command": "leaderboard", "limit": -1}\n', "0 or more"),
                               (b'{"command": "leaderboard", "limit": 1e12}\n', "at most"),
                               (b'{"command": "ban", "who": "192.0.2.7", "seconds": "3600"}\n', "'seconds' must be"),
                               (b'{"command": "ban", "who": "192.0.2.7", "seconds": 0.5}\n', "'seconds' must be"),
                               (b'{"command": "ban", "who": "192.0.2.7", "reason": 7}\n', "'reason' must be"),
                               (b'{"command": "map", "map": "torus", "mode": "Survivor"}\n', "not a mode")]:
            caller = self.call()
            caller.sendall(request)
            self.assertIn(cause, json.loads(caller.recv(1000))["error"])
        caller = self.call()
        caller.sendall(b'{"command": "ban", "who": "192.0.2.7", "seconds": 3600.0}\n')
        self.assertIn("result", json.loads(caller.recv(1000)))
        self.assertIsNotNone(self.admin("bans")[0]["expires_at"])
        slow.sendall(b'"players"}\n')
        self.assertEqual(json.loads(slow.recv(1000)), {"result": []})
        self.assertEqual(stat.S_IMODE((self.home / "state/admin.sock").stat().st_mode), 0o600)
        server.stop()
        self.assertFalse((self.home / "state/admin.sock").exists())

    @needs_root
    def test_another_user_is_refused_even_in_an_open_folder(self):
        self.addCleanup(os.umask, os.umask(0))
        server = self.start_server()
        (self.home / "state").chmod(0o777)
        complaint = self.run_command(*self.unprivileged("snakefold-admin"), "--state-dir", "state", "drain", status=1)
        self.assertIn("only root and the server's own user", complaint)
        server.stop()


class Moderation(OperatorTest):
    def test_say_mute_and_kick(self):
        server = self.start_server()
        ada, pest = self.enter(server, "Ada"), self.enter(server, "Pest")
        apart = self.enter(server, "Apart", flags=PRIVATE)
        self.admin("say", "--arena", 2, "Only", "you")
        self.assertEqual(self.admin_text("say", "All of you"), "Said.\n")
        self.assertEqual([apart.hear(), ada.hear(), pest.hear()], [("", "Only you"), *[("", "All of you")] * 2])

        self.assertEqual(self.admin("mute", "PEST", "--reason", "Spam")["who"], pest.key)
        pest.chat("Unheard")
        self.assertEqual([pest.notice(), pest.notice()], [Notice("MUTED", text="Spam")] * 2)
        mute, = self.admin("mutes")
        self.assertEqual([mute[field] for field in ("who", "expires_at", "reason", "name")], [pest.key, None, "Spam", "Pest"])
        self.assertEqual([row["name"] for row in self.admin("players") if row["muted"]], ["Pest"])
        self.assertEqual(self.admin_text("unmute", pest.key[:8]), "Unmuted Pest.\n")
        pest.chat("Sorry")
        self.assertEqual(ada.hear(), ("Pest", "Sorry"))

        self.assertEqual(self.admin("kick", "Pest", "--reason", "Cool off")["kicked"], 1)
        self.assertEqual(pest.disconnect_reason(), "removed by operator Cool off")
        self.enter(server, "Pest", pest.keys)
        self.assertEqual(self.admin_text("kick", "127.0.0.1"), "Kicked 3.\n")
        server.stop()

    def test_a_bot_is_unbanned_by_the_name_that_it_had(self):
        server = self.start_server()
        bot = self.enter(server, "Bot 3", flags=BOT_FLAG)
        self.admin("ban", "Bot 3")
        self.enter(server, "Bot 3", flags=BOT_FLAG)
        self.assertEqual(self.admin("unban", "bot 3"), {"message": "Unbanned Bot 3.", "who": bot.key})
        self.assertEqual(self.admin("bans"), [])
        server.stop()

    def test_bans_and_mutes_outlast_the_server_and_run_out(self):
        server = self.start_server()
        pest, loud = self.enter(server, "Pest"), self.enter(server, "Loud")
        self.admin("mute", "Loud")
        self.admin("ban", "Pest", "--for", "2d", "--reason", "Cheating")
        refusal = pest.disconnect_reason()
        self.assertEqual(self.admin_text("ban", "127.0.0.9/24", "--reason", "Flood"), "Banned 127.0.0.0/24.\n")
        self.assertEqual(loud.disconnect_reason(), "banned Flood")
        self.admin("ban", "127.0.1.0/24")
        bans = self.admin("bans")
        expiry = int(datetime.datetime.fromisoformat(bans[0]["expires_at"]).timestamp())
        self.assertAlmostEqual(expiry - time.time(), 2 * 86400, delta=DEADLINE)
        self.assertEqual(refusal, f"banned until Cheating {expiry}")
        server.popen.kill()
        server.finish(-9)

        server = self.start_server()
        self.assertEqual(self.admin("bans"), bans)
        self.assertRegex(self.admin_text("bans"), r"127.0.0.0/24 +- +Flood")
        self.assertIn(loud.key, self.admin_text("mutes"))
        self.assertIn("Flood", self.refusal(server, "Newcomer"))
        self.admin("unban", "127.0.0.0/24")
        self.enter(server, "Newcomer")
        self.assertEqual(self.refusal(server, "Other name", pest.keys), refusal)
        self.admin("ban", pest.key, "--for", "1s")
        self.wait_until(lambda: len(self.admin("bans")) == 1)
        self.enter(server, "Pest", pest.keys)
        server.stop()
        self.assertNotIn(("127.0.0.0/24",), self.query("SELECT who FROM bans"))

    def test_a_map_change_moves_a_mode_or_one_arena(self):
        self.write("mine.map", open_map("Mine"))
        server = self.start_server()
        public, private = self.enter(server, "Ada"), self.enter(server, "Bea", flags=PRIVATE)
        self.enter(server, "Cy", mode=SURVIVAL_MODE)
        self.assertEqual(self.admin("map", "mine.map , torus")["arenas"], 2)
        self.assertIn(b"name = Mine", public.next_map())
        self.assertIn(b"name = Mine", private.next_map())
        self.assertIn("Arenas moved: 1.", self.admin_text("map", "palace", "--arena", 2))
        self.assertIn(b"portal", private.next_map())
        self.assertEqual([arena["map"] == "Mine" for arena in self.admin("arenas")], [True, False, False])
        self.admin("map", "mine.map", "--mode", "survival")
        self.assertEqual([arena["map"] == "Mine" for arena in self.admin("arenas")], [True, False, True])
        self.assertEqual(self.admin("status")["map"], "Mine")
        self.admin("reload")
        self.assertEqual(self.admin("status")["map"], "Shift")
        server.stop()


class Data(OperatorTest):
    def stored_bytes(self):
        return b"".join(path.read_bytes() for path in (self.home / "state").glob("snakefold.db*"))

    def test_export_gives_all_and_erase_leaves_no_trace(self):
        server = self.start_server()
        self.win_a_quest(server, "Bystander")
        keys = self.win_a_quest(server, "Forgettable").keys
        person = self.enter(server, "Second Name", keys)
        self.admin("map", "torus")
        person.wait_until_saved(SAVED_ROUND)
        data = self.admin("export", "forgettable")
        self.assertEqual(json.loads(self.admin_text("export", person.key)), data)
        self.assertEqual((data["key"], data["names"]), (person.key, ["Forgettable", "Second Name"]))
        self.assertEqual([result["map"] for result in data["results"]], ["Shift"])
        self.assertEqual([quest["moves"] for quest in data["quests"]], [17])
        self.assertTrue(data["achievements"])
        self.assertEqual(len(self.admin("leaderboard", "--by", "quests")), 2)
        self.wait_until(lambda: self.admin("arenas")[-1]["playing"])

        traces = [b"Forgettable", b"Second Name", person.key.encode()]
        self.assertEqual([trace for trace in traces if trace in self.stored_bytes()], traces)
        erasure = self.admin("erase", "Second Name", "--yes")
        self.assertEqual(erasure, erasure | {"erased": True, "names": data["names"], "warnings": []})
        self.assertIn("erased", person.disconnect_reason())
        self.assertEqual([trace for trace in traces if trace in self.stored_bytes()], [])
        self.assertEqual(self.admin_text("erase", person.key, "--yes"), "Nothing was stored about that key.\n")
        server.stop()
        self.assertEqual([trace for trace in traces if trace in self.stored_bytes()], [])
        self.assertEqual(self.query("SELECT name FROM players"), [("Bystander",)])
        self.assertEqual(self.query("SELECT count(*) FROM results WHERE name = '(erased)'"), [(1,)])

    def test_the_daily_board_can_be_listed_exported_and_erased(self):
        server = self.start_server()
        day = int(time.time()) // 86400
        date = time.strftime("%Y-%m-%d", time.gmtime(day * 86400))
        puzzle = self.write("day.map", self.run_program("snakefold-map", "daily", date)[0])
        solved = json.loads(self.run_program("snakefold-map", "--json", "solve", puzzle)[0])
        for name, helped in ("Ada", True), ("Bea", False):
            person = self.connect(server)
            person.shake_hands().hello(name).expect(WELCOME)
            person.want_daily(day, solved["solution"], helped)
            self.assertEqual(json.loads(person.document())["place"], 1)
        self.assertEqual([(row["rank"], row["name"], row["moves"], row["helped"]) for row in self.admin("daily", "--date", date)],
                         [(1, "Bea", solved["moves"], 0), (2, "Ada", solved["moves"], 1)])
        self.assertEqual([won["date"] for won in self.admin("export", "Bea")["days"]], [date])
        self.assertEqual(self.query("SELECT DISTINCT solution FROM days"), [(None,)])
        self.admin("erase", "Bea", "--yes")
        self.assertEqual([row["name"] for row in self.admin("daily", "--date", date)], ["Ada"])
        self.assertEqual(self.admin("daily", "--date", "2001-01-01"), [])

    def test_an_erasure_frees_the_name_and_warns_of_a_reader_in_its_way(self):
        server = self.start_server()
        key = self.enter(server, "Forgettable").key
        self.admin("export", key)
        with contextlib.closing(sqlite3.connect(self.home / "state/snakefold.db")) as reader:
            reader.execute("BEGIN").execute("SELECT * FROM names").fetchall()
            self.assertIn("erase this key again", self.admin("erase", key, "--yes")["warnings"][0])
        self.assertEqual(self.admin("erase", key, "--yes")["warnings"], [])
        self.assertNotIn(b"Forgettable", self.stored_bytes())
        self.enter(server, "Forgettable")
        server.stop()

    def test_a_backup_made_during_play_is_restored_with_its_key(self):
        server = self.start_server()
        early = self.win_a_quest(server, "Early")
        self.assertEqual(self.admin("backup", "copy.db")["key_file"], "copy.db.key")
        self.assertEqual({stat.S_IMODE(path.stat().st_mode) for path in self.home.glob("copy.db*")}, {0o600})
        self.win_a_quest(server, "Late")
        self.assertIn("exists already", self.admin_text("backup", "copy.db", status=1))
        self.assertIn("cannot write no/copy.db", self.admin_text("backup", "no/copy.db", status=1))
        self.assertIn("the server is running; stop it first", self.admin_text("restore", "copy.db", status=1))
        # Which leaves a write-ahead log that must not be laid over the copy.
        server.popen.kill()
        server.finish(-9)

        before = self.stored_bytes()
        for text, cause in ("", "is empty"), ("junk" * 300, "not a database"):
            self.assertIn(cause, self.admin_text("restore", self.write("bad.db", text), status=1))
        self.assertEqual(self.stored_bytes(), before)
        (self.home / "state/server.key").unlink()
        set_aside = self.home / self.admin("restore", "copy.db")["set_aside"]
        server = self.start_server()
        self.assertEqual([row["name"] for row in self.admin("leaderboard", "--by", "quests")], ["Early"])
        self.assertEqual(self.admin("status")["key"], early.server_key)
        server.stop()
        with contextlib.closing(sqlite3.connect(set_aside / "snakefold.db")) as replaced:
            self.assertEqual(replaced.execute("SELECT count(*) FROM players").fetchall(), [(2,)])

    @needs_root
    def test_root_backs_up_and_restores_for_a_server_that_is_another_user(self):
        command = [*self.unprivileged("snakefold-server"), "--bind", "127.0.0.1", "--port", 0,
                   "--state-dir", self.home / "state"]
        self.run_command("install", "-d", "-m", 700, "-o", NOBODY, "state")
        for chore in "backup", "restore":
            with contextlib.closing(Process(command, self.environment)) as server:
                server.wait_for("listening on")
                self.admin("ban", "192.0.2.1")
                server.stop()
            self.admin_text(chore, "copy.db")
            self.assertEqual({path.stat().st_uid for path in (self.home / "state").rglob("*")}, {NOBODY})


if __name__ == "__main__":
    unittest.main()
