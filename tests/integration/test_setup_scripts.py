"""What the scripts ask of apt, with stand-ins for it and for dpkg."""

import shutil
import unittest

from operating import OperatorTest
from programs import ROOT

DPKG_QUERY = """#!/bin/sh
for word; do
    case $word in -*) ;; libcurl4-gnutls-dev | absent) echo not-installed ;; *) echo installed ;; esac
done
"""
# It fails where the sources would be fetched.
APT_GET = """#!/bin/sh
echo "$*" >>asked
case $* in indextargets*) cat targets ;; *SourceList*) exit 7 ;; esac
"""


class SetUp(OperatorTest):
    def setUp(self):
        super().setUp()
        for name, text in ("dpkg-query", DPKG_QUERY), ("apt-get", APT_GET), ("sudo", '#!/bin/sh\nexec "$@"\n'):
            self.write(f"bin/{name}", text).chmod(0o755)
        self.environment["PATH"] = f"{self.home}/bin:{self.environment['PATH']}"
        shutil.copytree(ROOT / "deploy", self.home / "deploy")

    def test_any_curl_will_do_and_no_package_is_removed(self):
        self.run_command("bash", "-c", 'source deploy/dependencies.sh; install_missing "${SERVER_PACKAGES[@]}" absent')
        self.assertRegex((self.home / "asked").read_text(), r"install -y --no-remove --no-install-recommends absent\n$")

    def test_the_pages_libraries_come_from_ubuntu_too_and_no_archive_is_an_error(self):
        self.write("targets", "Other deb-src file:/other stable main\n")
        self.assertIn("Debian's or Ubuntu's archive", self.run_command("deploy/web.sh", status=1))
        self.write("targets", "".join(f"Ubuntu deb-src file:/ubuntu noble {part}\n" for part in ("main", "restricted", "universe")))
        self.run_command("deploy/web.sh", status=7)
        self.assertEqual((self.home / "build/web-work/apt/sources.list").read_text(),
                         "deb-src file:/ubuntu noble main\ndeb-src file:/ubuntu noble universe\n")


if __name__ == "__main__":
    unittest.main()
