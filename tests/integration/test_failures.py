"""What the real server has said is saved stays saved, and a solo server follows its map's file."""

import contextlib
import json
import random
import time
import unittest

import failures
from failures import TO_THE_FLAG, TO_THE_GOAL, Player
from programs import DEADLINE, ProgramTest
from wire_client import (FRAMES, NEW_MAP, NOTICE, SAVED, SAVED_CHECKPOINT, SAVED_ACHIEVEMENT, SAVED_QUEST, SAVED_ROUND, WANT_MAP,
                         WANT_RECORD, WANT_SNAPSHOT, Client, Reader, varint)

QUEST = "kind = quest\n[tiles]\n@.g\n...\n...\n"


class Durability(ProgramTest):
    def join(self, server, receipts):
        return self.enterContext(contextlib.closing(Player(server.address, receipts)))

    def test_nothing_acknowledged_is_lost_to_a_kill(self):
        chance = random.Random(1)
        receipts = []
        for awaited in SAVED_CHECKPOINT, SAVED_QUEST, SAVED_ROUND, SAVED_CHECKPOINT:
            server = self.start_server(*failures.SHORT_ROUNDS)
            fresh = []
            with failures.crowd_until_killed(server, server.address, fresh):
                end = time.monotonic() + DEADLINE
                while not any(kind == awaited for _, kind, _ in fresh):
                    self.assertLess(time.monotonic(), end)
                    time.sleep(0.001)
                time.sleep(chance.random() ** 2 / 4)
            receipts += fresh
            failures.audit(self.home / "state", receipts)

    def test_a_checkpoint_outlives_the_server(self):
        server = self.start_server()
        before = self.join(server, []).start_quest()
        before.press(TO_THE_FLAG)
        before.wait_until_saved(SAVED_CHECKPOINT)
        server.popen.kill()
        server.finish(-9)
        server = self.start_server()
        after = self.join(server, [])
        after.keys, after.key = before.keys, before.key
        snapshot = Reader(after.start_quest().snapshot)
        # A slow disk can make the checkpoint miss the first snapshot.
        while [snapshot.varint() for _ in range(5)][-1] != len(TO_THE_FLAG):
            snapshot = Reader(after.document())
        after.press(TO_THE_GOAL)
        after.wait_until_saved(SAVED_ACHIEVEMENT)
        after.say(WANT_RECORD)
        self.assertEqual({quest["id"]: quest["moves"] for quest in json.loads(after.document())["quests"] if quest["moves"]},
                         {"second-thoughts": 17})
        server.stop()

    def test_games_go_on_while_the_database_cannot_be_written(self):
        server = self.start_server()
        receipts = []
        for mishap in failures.locked_database, failures.full_disk:
            player = self.join(server, receipts).start_quest()
            # Errands run in order, so nothing is being written once the record has come.
            player.say(WANT_RECORD)
            player.document()
            with mishap(server, self.home / "state") as cause:
                player.press(TO_THE_FLAG + TO_THE_GOAL)
                server.wait_for("cannot write to the database: " + cause)
                for _ in range(48):
                    self.assertEqual(player.next_of(FRAMES, SAVED)[0], FRAMES)
            server.wait_for("writing to the database works again")
            player.wait_until_saved(SAVED_ACHIEVEMENT)
        server.stop()
        self.assertEqual([value for _, kind, value in receipts if kind == SAVED_QUEST], [17, 17])
        failures.audit(self.home / "state", receipts)


class Reloading(ProgramTest):
    def follow_edits(self, first, bad, good):
        path = self.home / "mine.map"
        path.write_text(first)
        server = self.start_server("--solo", "--bots", 0, "--map", path)
        player = self.enterContext(contextlib.closing(Client(server.address))).join("Maker")

        def save(text):
            path.with_suffix(".new").write_text(text)
            path.with_suffix(".new").replace(path)

        for text, cause in bad:
            save(text)
            kind, message = player.next_of(NOTICE, NEW_MAP)
            self.assertEqual(kind, NOTICE)
            notice = message.notice()
            self.assertEqual(notice.code, "MAP_HAS_ERROR")
            self.assertRegex(notice.text, cause)
            self.assertEqual(player.next_of(FRAMES, NEW_MAP)[0], FRAMES)
        for heard in 1, 2:
            save(f"name = Edit {heard}\n{good}")
            player.expect(NEW_MAP)
            player.say(WANT_MAP)
            self.assertIn(f"name = Edit {heard}\n", player.document().decode())
            player.say(WANT_SNAPSHOT, varint(heard))
            player.document()
            player.expect(FRAMES)
        return server, player

    def test_a_quest_reloads_and_a_bad_edit_leaves_the_old_one(self):
        server, player = self.follow_edits(QUEST, [(QUEST.replace("g", "?"), r"^mine.map:3: unknown tile")],
                                           QUEST.replace("@.g", "@g."))
        player.press("E")
        saved = player.expect(SAVED)
        self.assertEqual((saved.varint(), saved.varint()), (SAVED_QUEST, 1))
        server.stop()

    def test_an_arena_reloads_but_cannot_become_a_quest(self):
        arena = "topology = torus\n[tiles]\n" + ("." * 20 + "\n") * 20
        self.follow_edits(arena, [(QUEST, "cannot change its kind")], arena)[0].stop()


if __name__ == "__main__":
    unittest.main()
