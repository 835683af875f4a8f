"""The image under Podman, and the manifests against Kubernetes's API server. No cluster runs them."""

import json
import re
import subprocess
import unittest

from fleet import OperatorTest, fetch
from programs import DEADLINE, ROOT, Process

# So that Podman keeps out of the machine's control groups and journal.
CONTAINERS_CONF = """[containers]
cgroups = "disabled"
default_ulimits = ["nofile=1024:1024", "nproc=4096:4096"]
[engine]
cgroup_manager = "cgroupfs"
events_logger = "file"
tmp_dir = "{home}/podman"
"""


class Containers(OperatorTest):
    def background(self, *command):
        process = Process(command, self.environment)
        self.addCleanup(process.close)
        return process

    def mount_scratch(self, place):
        self.run_command("mount", "-t", "tmpfs", "none", place)
        self.addCleanup(self.run_command, "umount", "--lazy", place)

    def test_the_image_plays_and_serves_the_page_as_no_root(self):
        self.mount_scratch("/sys/fs/cgroup")
        self.mount_scratch(self.home)
        self.environment["CONTAINERS_CONF"] = str(self.write("containers.conf", CONTAINERS_CONF.format(home=self.home)))
        self.environment["CONTAINERS_STORAGE_CONF"] = str(self.write(
            "storage.conf", f'[storage]\ndriver = "vfs"\ngraphroot = "{self.home}/images"\nrunroot = "{self.home}/run"\n'))
        self.run_command(ROOT / "deploy/image.sh")
        size = int(self.run_command("podman", "image", "inspect", "--format", "{{.Size}}", "snakefold"))
        self.assertLess(size, 40e6)
        server = self.background("podman", "run", "--rm", "--name", "one", "--network", "host", "--read-only", "--cap-drop", "all",
                                 "--timeout", DEADLINE, "--env", "SNAKEFOLD_ARENA_ROUND_SECONDS=2", "snakefold")
        server.wait_for("listening on")
        process = self.run_command("podman", "inspect", "--format", "{{.State.Pid}}", "one").strip()
        with open(f"/proc/{process}/status") as status:
            self.assertIn("Uid:\t10001", status.read())
        self.assertIn("<canvas", fetch("http://127.0.0.1:8642/")[1])
        for address in "127.0.0.1", "ws://127.0.0.1:8642":
            self.run_program("snakefold-bot", "--connect", address, "--name", address[:2], "--as-people", "--rounds", 1)
        self.assertEqual(len(json.loads(self.run_command("podman", "exec", "one", "snakefold-admin", "--json", "leaderboard"))), 2)
        server.stop()

    def test_the_manifests_are_valid_and_restricted_but_for_their_host_ports(self):
        self.run_command("openssl", "genrsa", "-out", "account.key", 2048)
        self.background("etcd", "--data-dir", self.home / "etcd", "--unsafe-no-fsync").wait_for("ready to serve client requests")
        key = self.home / "account.key"
        self.background("kube-apiserver", "--etcd-servers", "http://127.0.0.1:2379", "--bind-address", "127.0.0.1",
                        "--advertise-address", "127.0.0.1", "--endpoint-reconciler-type", "none", "--cert-dir", self.home,
                        "--service-account-key-file", key, "--service-account-signing-key-file", key,
                        "--service-account-issuer", "https://127.0.0.1", "--service-cluster-ip-range", "192.0.2.0/24",
                        "--token-auth-file", self.write("tokens", "test,test,1,system:masters\n"))
        kubectl = ["kubectl", "--server", "https://127.0.0.1:6443", "--token", "test", "--certificate-authority", "apiserver.crt"]
        self.wait_until(lambda: subprocess.run([*kubectl, "get", "namespace", "default"], env=self.environment, cwd=self.home,
                                               capture_output=True, check=False).returncode == 0)
        self.run_command(*kubectl, "label", "namespace", "default", "pod-security.kubernetes.io/warn=restricted")
        manifests = (ROOT / "deploy/kubernetes.yaml").read_text()
        apply = [*kubectl, "apply", "--dry-run=server", "--validate=strict", "-f", "-"]
        self.wait_until(lambda: "hostPort" in self.run_command(*apply, stdin=manifests))
        answer = self.run_command(*apply, stdin=re.sub(r", hostPort: \d+", "", manifests))
        self.assertEqual((answer.count("created"), "Warning" in answer), (3, False), answer)
        self.run_command(*apply, stdin=manifests.replace("livenessProbe", "livelinessProbe"), status=1)


if __name__ == "__main__":
    unittest.main()
