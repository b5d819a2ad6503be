"""`colorsense demo`."""

import argparse
import sys
import tempfile
from pathlib import Path

from colorsense.cli.terminal import say


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=int, default=8350, help="default: %(default)s")


def command(options: argparse.Namespace) -> int:
    from colorsense.export import export_model
    from colorsense.export.web import server_for

    with tempfile.TemporaryDirectory() as site, server_for(Path(site), options.port) as server:
        export_model("all", site, "web")
        say(f"open http://127.0.0.1:{server.server_port}/ in a browser; Ctrl-C stops the server")
        sys.stdout.flush()
        server.serve_forever()
    return 0
