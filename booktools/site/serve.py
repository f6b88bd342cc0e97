"""Show a built site on this computer, for ``make serve``."""

import argparse
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer


class Handler(SimpleHTTPRequestHandler):
    """On Windows, Python may serve a script as plain text, which never runs."""

    extensions_map = {".js": "text/javascript", ".css": "text/css"}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", default="_build/html")
    parser.add_argument("--port", type=int, default=8000)
    options = parser.parse_args()
    handler = partial(Handler, directory=options.folder)
    with ThreadingHTTPServer(("127.0.0.1", options.port), handler) as server:
        print(f"The site is at http://127.0.0.1:{options.port}. Ctrl-C stops it.")
        server.serve_forever()
