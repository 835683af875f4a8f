"""The page's files and the WebSocket, directly, under TLS and behind nginx."""

import contextlib
import gzip
import http.client
import json
import os
import resource
import socket
import ssl
import unittest

from operating import OperatorTest
from programs import Process
from web_client import BINARY, PING, TEXT, WebPerson, dial, frame, read_to_the_end
from wire_client import FRAMES, Disconnected

NGINX = """daemon off; master_process off; pid nginx.pid; error_log stderr notice;
events {{}}
http {{
    access_log off;
    client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
    server {{
        listen 127.0.0.1:{port} ssl reuseport;
        ssl_certificate one.pem;
        ssl_certificate_key one.key;
        location /snake/ {{
            proxy_pass {url};
            proxy_http_version 1.1;
            proxy_set_header Upgrade $http_upgrade;
            proxy_set_header Connection $http_connection;
            proxy_set_header X-Forwarded-For $proxy_add_x_forwarded_for;
        }}
    }}
}}"""


class WebTest(OperatorTest):
    def serve(self, web="", *flags):
        self.write("page/index.html", "<p>The page</p>")
        config = self.write("server.conf", f"[web]\nport = 0\nroot = page\n{web}")
        server = self.start_server("--config", config, *flags)
        server.url = next(line.split()[-1] for line in server.log if "the page is at" in line)
        return server

    def web_person(self, url, keys=None, **dialling):
        return self.enterContext(contextlib.closing(WebPerson(url, keys, **dialling)))

    def fetch(self, url, path="/", method="GET", headers=None, **dialling):
        with contextlib.closing(http.client.HTTPConnection("test")) as connection:
            connection.sock = dial(url, **dialling)
            connection.request(method, path, headers=headers or {})
            response = connection.getresponse()
            return response.status, response.read(), response.headers

    def make_certificate(self, name):
        self.run_command("openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes",
                         "-subj", f"/CN={name}", "-addext", "subjectAltName=IP:127.0.0.1",
                         "-keyout", f"{name}.key", "-out", f"{name}.pem")
        return self.home / f"{name}.pem"

    def bots(self, url, *flags, status=0):
        return self.run_program("snakefold-bot", "--connect", url.replace("http", "ws"), "--seconds", 1, "--json",
                                *flags, status=status)


class Files(WebTest):
    def test_files_come_compressed_with_their_types_and_an_upgrade_is_seen(self):
        server = self.serve()
        game = self.write("page/game.wasm", "old")
        (self.home / "page/game.wasm.gz").write_bytes(gzip.compress(b"old"))
        status, body, headers = self.fetch(server.url)
        self.assertEqual((status, body, headers["Content-Type"]), (200, b"<p>The page</p>", "text/html; charset=utf-8"))
        self.assertIn("default-src 'none'", headers["Content-Security-Policy"])
        self.assertEqual(headers["Cache-Control"], "no-cache")
        packed = {"Accept-Encoding": "br, gzip"}
        _, body, headers = self.fetch(server.url, "/game.wasm", headers=packed)
        self.assertEqual((gzip.decompress(body), headers["Content-Type"]), (b"old", "application/wasm"))
        self.assertEqual(self.fetch(server.url, "/game.wasm", headers={"Accept-Encoding": "gzip;q=0"})[1], b"old")
        cached = packed | {"If-None-Match": headers["ETag"]}
        self.assertEqual(self.fetch(server.url, "/game.wasm", headers=cached)[:2], (304, b""))
        game.write_text("new")
        os.utime(game, (2e9, 2e9))
        self.assertEqual(self.fetch(server.url, "/game.wasm", headers=cached)[:2], (200, b"new"))

    def test_the_page_is_told_of_its_server_and_its_picture_gets_the_public_address(self):
        server = self.serve('public-url = https://example.org/a"b&c\n')
        self.write("page/index.html", '<meta name="snakefold-server" content="no"><meta content="picture.jpg">')
        for path in "/", "/index.html":
            self.assertEqual(self.fetch(server.url, path)[1], b'<meta name="snakefold-server" content="yes">'
                             b'<meta content="https://example.org/a&#34;b&#38;c/picture.jpg">')
        for name, kind in ("manifest.webmanifest", "application/manifest+json"), ("picture.jpg", "image/jpeg"):
            self.write(f"page/{name}", "x")
            self.assertEqual(self.fetch(server.url, f"/{name}")[2]["Content-Type"], kind)
        self.write("page/index.html", "x" * (2 << 20))
        self.assertEqual(self.fetch(server.url)[:2], (500, b"index.html cannot be read, or is larger than 1 MiB.\n"))

    def test_nothing_else_is_served(self):
        server = self.serve()
        self.write("page/.hidden", "secret")
        self.write("page-two/index.html", "secret")
        (self.home / "page/link").symlink_to(self.home / "state/server.key")
        os.mkfifo(self.home / "page/pipe")
        for path in ("/../server.conf", "/%2e%2e/server.conf", "/..%2fpage-two/", "/.hidden", "/link", "/pipe",
                     "//etc/passwd", "-two/", "/" + "a" * 5000):
            self.assertEqual(self.fetch(server.url, path)[0], 404, path)
        self.assertEqual(self.fetch(server.url, method="POST")[0], 405)
        self.assertEqual(self.fetch(server.url, headers={"Padding": "x" * 8000})[0], 200)
        for size, count in (4000, 2), (4000, 4), (50, 150):
            cookies = "; ".join(f"c{number}={'x' * size}" for number in range(count))
            self.assertEqual(self.fetch(server.url, headers={"Cookie": cookies})[0], 200)
        self.assertEqual(self.fetch(server.url, headers={"Padding": "x" * 66000})[0], 431)
        self.assertEqual(self.fetch(server.url, headers={"Upgrade": "websocket"})[0], 400)

    def test_a_reload_takes_a_new_certificate_and_keeps_the_old_one_for_a_bad_pair(self):
        one, two = self.make_certificate("one"), self.make_certificate("two")
        server = self.serve("certificate = one.pem\nprivate-key = one.key")
        person = self.web_person(server.url, trust=one).enter("Ada")
        self.assertIn("not one that this computer trusts", self.bots(server.url, status=1)[1])
        self.environment["SSL_CERT_FILE"] = str(one)
        self.bots(server.url)
        large = self.write("page/large.txt", os.urandom(1 << 20).hex())
        self.assertEqual(self.fetch(server.url, "/large.txt", headers={"Connection": "close"}, trust=one)[1],
                         large.read_bytes())
        old = self.write("old.pem", one.read_text())
        one.write_text(two.read_text())
        self.assertIn("cannot use", self.admin_text("reload", status=1))
        self.assertEqual(self.fetch(server.url, trust=old)[0], 200)
        (self.home / "two.key").replace(self.home / "one.key")
        self.admin("reload")
        self.assertEqual(self.fetch(server.url, trust=two)[0], 200)
        self.assertRaises(ssl.SSLError, self.fetch, server.url, trust=old)
        person.chat("still here")
        self.assertEqual(person.hear(), ("Ada", "still here"))
        server.stop()


class Sockets(WebTest):
    def test_both_transports_share_an_arena_a_name_and_a_ban(self):
        server = self.serve()
        ada = self.enter(server, "Ada")
        bob = self.web_person(server.url).enter("Bob")
        bob.chat("hello")
        self.assertEqual(ada.hear(), ("Bob", "hello"))
        self.assertEqual(self.web_person(server.url).shake_hands().hello("Ada").refusal(), "name taken Ada")
        self.assertEqual(json.loads(self.bots(server.url, "--count", 5, "--lag", 40)[0])["connected"], 5)
        self.admin("ban", "Bob")
        self.assertIn("banned", bob.disconnect_reason())
        self.assertIn("banned", self.refusal(server, "Bob", bob.keys))
        server.stop()

    def test_a_connection_that_breaks_a_rule_is_closed(self):
        server = self.serve()
        unmasked = b"\x82\x02\x00\x00"
        huge = b"\x82\xff" + (1 << 40).to_bytes(8, "big") + bytes(5)
        for wrong in (frame(TEXT, b"hello"), frame(BINARY, b""), frame(BINARY, b"\x02x"), frame(BINARY, bytes(1201)),
                      unmasked, huge, frame(PING, b"") * 3000):
            person = self.web_person(server.url).enter(f"P{os.urandom(4).hex()}")
            person.socket.sendall(wrong)
            server.wait_for("left: The connection was lost")
        person = self.web_person(server.url).enter("Ada")
        person.socket.sendall(frame(PING, b"") * 900)
        person.chat("within the limit")
        self.assertEqual(person.hear(), ("Ada", "within the limit"))
        person.leave()
        server.wait_for("Ada left: They quit")
        server.stop()

    def test_those_who_dawdle_are_closed_and_one_address_cannot_take_every_place(self):
        server = self.serve("", "--limit-loopback", "--max-per-address", 2)
        player = self.web_person(server.url, source="127.0.0.2").enter("Ada")
        silent = [self.web_person(server.url, source="127.0.0.3").connect() for _ in range(10)]
        with self.assertRaises((Disconnected, ConnectionError)):
            self.web_person(server.url, source="127.0.0.3").shake_hands()
        slow = [self.enterContext(dial(server.url)) for _ in range(64)]
        self.assertRaises(ConnectionError, self.fetch, server.url)
        last = slow.pop()
        last.sendall(b"GET / HTTP/1.0\r\n\r\n")
        self.assertIn(b"The page", read_to_the_end(last))
        self.assertEqual(self.fetch(server.url, source="127.0.0.4")[0], 200)
        slow[0].sendall(b"GET / HT")
        for connection in slow + [person.socket for person in silent]:
            self.assertNotIn(b"HTTP", read_to_the_end(connection))
        player.wait_for(FRAMES)
        server.stop()

    def test_when_every_place_is_taken_the_longest_waiting_makes_way(self):
        most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
        resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
        server = self.serve()
        waiting = [self.enterContext(dial(server.url)) for _ in range(1024)]
        self.assertEqual(self.fetch(server.url)[0], 200)
        self.assertEqual(read_to_the_end(waiting[0]), b"")
        waiting[-1].sendall(b"GET / HTTP/1.0\r\n\r\n")
        self.assertIn(b"The page", read_to_the_end(waiting[-1]))
        server.stop()

    def test_ipv6_is_served_and_can_be_banned(self):
        with contextlib.closing(socket.socket(socket.AF_INET6)) as probe:
            if probe.connect_ex(("::1", 9)) != 111:
                self.skipTest("there is no IPv6 here")
        server = self.serve("bind = ::1")
        self.bots(server.url)
        person = self.web_person(server.url).enter("Ada")
        self.assertEqual(self.admin("players")[0]["address"], "::1")
        self.admin("ban", "::/64")
        self.assertIn("banned", person.disconnect_reason())


class Proxies(WebTest):
    def address_seen(self, server, url, **dialling):
        name = f"P{os.urandom(4).hex()}"
        self.web_person(url, headers="X-Forwarded-For: 192.0.2.9\r\n", **dialling).enter(name)
        return server.wait_for(f"{name} joined from (\\S+)")[1]

    def test_a_proxy_on_loopback_needs_no_setting_for_each_player_to_be_limited_and_banned(self):
        server = self.serve("[limits]\nmax-per-address = 1\n")

        def behind_proxy(address):
            return self.web_person(server.url, headers=f"X-Forwarded-For: {address}\r\n")

        ada = behind_proxy("192.0.2.1:51234").enter("Ada")
        behind_proxy("192.0.2.2").enter("Bea")
        self.assertEqual(behind_proxy("192.0.2.1").shake_hands().hello("Cy").refusal(), "address full 1")
        self.admin("ban", "192.0.2.1")
        self.assertIn("banned", ada.disconnect_reason())
        self.assertEqual([player["address"] for player in self.admin("players")], ["192.0.2.2"])

        def status_for(address):
            return self.fetch(server.url, headers={"X-Forwarded-For": address})[0]

        self.assertIn(429, (status_for("192.0.2.3") for _ in range(2000)))
        self.assertEqual(status_for("192.0.2.4"), 200)

    def test_nginx_passes_the_page_the_socket_and_the_true_address(self):
        trust = self.make_certificate("one")
        server = self.serve("proxies = 127.0.0.1")
        # It holds the port for nginx, and does not listen.
        held = self.enterContext(socket.socket())
        held.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEPORT, 1)
        held.bind(("127.0.0.1", 0))
        port = held.getsockname()[1]
        nginx = Process(["nginx", "-e", "stderr", "-p", self.home, "-c",
                         self.write("nginx.conf", NGINX.format(port=port, url=server.url))], self.environment)
        self.addCleanup(nginx.close)
        nginx.wait_for("RLIMIT_NOFILE")
        url = f"https://127.0.0.1:{port}/snake/"
        self.assertEqual(self.fetch(url, "/snake/", trust=trust)[1], b"<p>The page</p>")
        self.assertEqual(self.address_seen(server, url, trust=trust, source="127.0.0.7"), "127.0.0.7")
        self.assertEqual(self.address_seen(server, server.url, source="127.0.0.8"), "127.0.0.8")
        self.assertEqual(self.address_seen(server, server.url), "192.0.2.9")
        self.environment["SSL_CERT_FILE"] = str(trust)
        self.bots(url)
        self.assertIn("HTTP status 404", self.bots(url.replace("snake", "other"), status=1)[1])


if __name__ == "__main__":
    unittest.main()
