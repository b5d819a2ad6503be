"""A stand-in for GitHub on loopback, served by git's own HTTP back end."""

import os
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer


class GitHost(HTTPServer):
    """`spoil` may change each answer that holds files. `sent` lists those answers. `plain` has files outside git."""

    def __init__(self, root):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.root, self.url = root, f"http://127.0.0.1:{self.server_port}"
        self.sent, self.plain, self.spoil = [], {}, lambda body: body
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    @property
    def environment(self):
        """Sends git here in place of GitHub, and forbids it HTTPS altogether."""
        return {
            "GIT_CONFIG_COUNT": "1",
            "GIT_CONFIG_KEY_0": f"url.{self.url}/.insteadOf",
            "GIT_CONFIG_VALUE_0": "https://github.com/",
            "GIT_CONFIG_GLOBAL": os.devnull,
            "GIT_ALLOW_PROTOCOL": "http",
            "no_proxy": "127.0.0.1",
        }

    def commit(self, repository, files, mode="100644"):
        """Add a commit that sets these files, and return its hash."""
        git = ["git", "--git-dir", self.root / repository]
        parent = b"from refs/heads/main^0\n" * git[-1].exists()
        git[-1].mkdir(parents=True, exist_ok=True)
        subprocess.run([*git, "init", "--quiet", "--bare"], check=True)
        for setting in ("allowFilter", "allowAnySHA1InWant"):
            subprocess.run([*git, "config", f"uploadpack.{setting}", "true"], check=True)
        script = [b"commit refs/heads/main\ncommitter a <a@example.org> 0 +0000\ndata 0\n", parent]
        script += [
            f"M {mode} inline {path}\ndata {len(data)}\n".encode() + data + b"\n" for path, data in files.items()
        ]
        subprocess.run([*git, "fast-import", "--quiet"], input=b"".join(script), check=True)
        return subprocess.check_output([*git, "rev-parse", "refs/heads/main"], text=True).strip()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        path, _, query = self.path.partition("?")
        if path in self.server.plain:
            headers, body = {}, self.server.plain[path]
        else:
            headers, body = self.ask_git(path, query)
        self.send_response(int(headers.pop("Status", "200")[:3]))
        for header in (headers | {"Content-Length": len(body)}).items():
            self.send_header(*header)
        self.end_headers()
        if b"packfile" in body:
            self.server.sent.append(body)
            body = self.server.spoil(body)
        self.wfile.write(body)

    do_POST = do_GET

    def ask_git(self, path, query):
        request = {
            "GIT_PROJECT_ROOT": str(self.server.root),
            "GIT_HTTP_EXPORT_ALL": "1",
            "REQUEST_METHOD": self.command,
            "PATH_INFO": path,
            "QUERY_STRING": query,
            "CONTENT_TYPE": self.headers.get("Content-Type", ""),
            "HTTP_CONTENT_ENCODING": self.headers.get("Content-Encoding", ""),
            "GIT_PROTOCOL": self.headers.get("Git-Protocol", ""),
        }
        question = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        answer = subprocess.run(["git", "http-backend"], input=question, env=os.environ | request, capture_output=True)
        head, _, body = answer.stdout.partition(b"\r\n\r\n")
        return dict(line.split(": ", 1) for line in head.decode().splitlines()), body

    def log_message(self, *_):
        pass
