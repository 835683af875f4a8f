"""What `cmake --install` lays out. tests/packages.sh does the same for the packages."""

import contextlib
import re
import shlex
import unittest

from operating import OperatorTest
from programs import BIN, Process


class Installed(OperatorTest):
    def test_any_prefix_gets_a_server_that_runs_and_files_that_pass_their_checks(self):
        prefix = self.home / "a prefix"
        config = prefix / "etc/snakefold/snakefold.conf"
        unit = prefix / "lib/systemd/system/snakefold-server.service"
        self.run_command("cmake", "--install", BIN.parent, "--prefix", prefix)
        config.write_text(config.read_text().replace("#name = Snakefold server", "name = Installed"))
        self.run_command("cmake", "--install", BIN.parent, "--prefix", prefix, "--component", "server")

        self.assertEqual(self.run_command("systemd-analyze", "verify", "--man=no", unit), "")
        self.assertEqual(self.run_command("desktop-file-validate", prefix / "share/applications/snakefold.desktop"), "")
        self.assertTrue((prefix / "share/icons/hicolor/scalable/apps/snakefold.svg").exists())
        pages = sorted(prefix.glob("share/man/man?/*"))
        self.assertEqual({page.stem for page in pages}, {"snakefold.conf", *(path.name for path in prefix.glob("bin/*"))})
        for page in pages:
            self.assertEqual(self.run_command("groff", "-man", "-Tutf8", "-ww", "-z", page), "")
            self.assertRegex(page.read_text(), r"\\-\\-help|#port = 8642")

        def command(key):
            line = re.search(rf"(?m)^{key}=(.*)", unit.read_text())[1]
            return [word.replace("%S", str(self.home)) for word in shlex.split(line)]

        start = [*command("ExecStart"), "--bind", "127.0.0.1", "--port", 0]
        with contextlib.closing(Process(start, self.environment)) as server:
            server.wait_for("listening on")
            self.assertIn("Reloaded", self.run_command(*command("ExecReload")))
            self.assertIn("Installed", self.run_command(prefix / "bin/snakefold-admin", "--state-dir", "snakefold", "status"))
            server.stop()


if __name__ == "__main__":
    unittest.main()
