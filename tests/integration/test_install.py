"""What `cmake --install` lays out. tests/packages.sh does the same for the packages."""

import contextlib
import os
import re
import shlex
import subprocess
import unittest

from operating import NOBODY, OperatorTest, needs_root
from programs import BIN, ROOT, Process

GROUP = 64999
# These stand in for the commands that would change the machine.
STAND_INS = {"getent": "test -e made", "groupadd": "touch made", "chgrp": f'exec chown :{GROUP} "$2"',
             "systemctl": "", "deb-systemd-invoke": ""}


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

    @needs_root
    def test_the_packages_settings_are_closed_to_all_but_the_service(self):
        self.environment |= {"DESTDIR": str(self.home), "DPKG_ROOT": str(self.home)}
        self.run_command("cmake", "--install", BIN.parent, "--prefix", "/usr", "--component", "server")
        for name, script in STAND_INS.items():
            self.write(f"bin/{name}", f"#!/bin/sh\n{script}\n").chmod(0o755)
        self.environment["PATH"] = f"{self.home}/bin:{os.environ['PATH']}"
        self.run_command("sh", ROOT / "deploy/debian/postinst", "configure")
        self.home.chmod(0o755)

        def can_read(*groups):
            return subprocess.run(["test", "-r", self.home / "etc/snakefold/snakefold.conf"], check=False,
                                  user=NOBODY, group=NOBODY, extra_groups=groups).returncode == 0

        self.assertEqual((can_read(), can_read(GROUP)), (False, True))
        self.assertIn("\nSupplementaryGroups=snakefold\n", (self.home / "usr/lib/systemd/system/snakefold-server.service").read_text())

    def test_a_password_that_everyone_can_read_is_warned_of(self):
        config = self.write("etc/a.conf", "[server]\npassword = sesame\n")
        for folder, file, warns in (0o755, 0o644, True), (0o750, 0o644, False), (0o755, 0o600, False):
            self.home.chmod(folder)
            config.parent.chmod(0o755)
            config.chmod(file)
            complaint = self.run_program("snakefold-server", "--config", config, "--check-config")[1]
            self.assertEqual("every user of this machine can read the password" in complaint, warns)


if __name__ == "__main__":
    unittest.main()
