"""A short visit in Firefox, or the program that FIREFOX names.

Playwright drives only its own build of Firefox, so this speaks WebDriver BiDi.
"""

import json
import os
import re
import shutil
import subprocess
import time

import pytest
from websocket import create_connection

from .live_figures import PAGE_OF

# A proxy that is not there stops the browser's own requests. Local ones bypass it.
PREFERENCES = {
    "network.proxy.type": 1,
    "network.proxy.http": "127.0.0.1",
    "network.proxy.http_port": 1,
    "network.proxy.ssl": "127.0.0.1",
    "network.proxy.ssl_port": 1,
    "network.proxy.failover_direct": False,
    "network.proxy.allow_bypass": False,
}


class Firefox:
    def __init__(self, socket, site_url):
        self.socket, self.site_url, self.errors = socket, site_url, []
        self.send("session.new", capabilities={})
        self.send("session.subscribe", events=["log.entryAdded"])
        self.tab = self.send("browsingContext.getTree")["contexts"][0]["context"]

    def send(self, method, **params):
        self.socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        while (reply := json.loads(self.socket.recv()))["type"] == "event":
            if reply["params"]["level"] == "error":
                self.errors.append(reply["params"]["text"])
        assert reply["type"] == "success", reply
        return reply["result"]

    def open(self, name):
        url = self.site_url + name
        self.send(
            "browsingContext.navigate", context=self.tab, url=url, wait="complete"
        )

    def wait_for(self, script):
        """Return the value of an expression, once it has one that is true."""
        for _ in range(600):
            reply = self.send(
                "script.evaluate",
                expression=f"JSON.stringify({script})",
                target={"context": self.tab},
                awaitPromise=True,
            )
            if found := json.loads(reply.get("result", {}).get("value", "null")):
                return found
            time.sleep(0.1)
        pytest.fail(f"Never true: {script}\n{reply}\n{self.errors}")

    def drag(self, element, across, down):
        x, y = self.wait_for(f"""((node) => {{
            node.scrollIntoView({{ block: "center", behavior: "instant" }});
            const {{ x, y, width, height }} = node.getBoundingClientRect();
            return [x + width / 2, y + height / 2].map(Math.round);
        }})({element})""")
        steps = [
            {"type": "pointerMove", "x": x, "y": y},
            {"type": "pointerDown", "button": 0},
            {"type": "pointerMove", "x": x + across, "y": y + down},
            {"type": "pointerUp", "button": 0},
        ]
        mouse = {"type": "pointer", "id": "mouse", "actions": steps}
        self.send("input.performActions", context=self.tab, actions=[mouse])


@pytest.fixture(scope="module")
def firefox(site_url, tmp_path_factory):
    names = (os.environ.get("FIREFOX", "firefox-esr"), "firefox")
    path = next(filter(None, map(shutil.which, names)), None)
    assert path, "Install Firefox, or set FIREFOX to its path."
    profile = tmp_path_factory.mktemp("firefox")
    lines = [
        f'user_pref("{key}", {json.dumps(to)});' for key, to in PREFERENCES.items()
    ]
    (profile / "user.js").write_text("\n".join(lines))
    command = [path, "--headless", f"--profile={profile}", "--remote-debugging-port=0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            found = (re.search(r"ws://\S+", line) for line in process.stderr)
            address = next(filter(None, found))[0] + "/session"
            socket = create_connection(address, timeout=90, suppress_origin=True)
            yield Firefox(socket, site_url)
        finally:
            process.terminate()


def inside(host, selector):
    return f"document.querySelector('{host}').shadowRoot.querySelector('{selector}')"


def test_every_figure_comes_to_life(firefox):
    for name, page in PAGE_OF.items():
        firefox.open(page)
        firefox.wait_for(inside(f"[data-name={name}]", ".words") + ".textContent")
    assert firefox.errors == []


def test_a_drag_makes_the_hulls_meet(firefox):
    firefox.open(PAGE_OF["hulls"])
    firefox.drag(inside("[data-name=hulls]", '[aria-label^="Row 3"]'), 150, 0)
    firefox.wait_for(
        inside("[data-name=hulls]", ".words") + ".textContent.match('meet')"
    )


def test_the_playground_opens_trained(firefox):
    firefox.open("book/playground.html#and")
    summary = inside("#playground-app", ".summary")
    firefox.wait_for(f"{summary}.textContent.match('18 updates in 9 iterations')")
    assert firefox.errors == []


def test_search_leads_to_the_passage(firefox):
    firefox.open("search.html?q=Novikoff")
    link = firefox.wait_for("document.querySelector('#search-results li a').href")
    assert link.endswith("#the-theorem")
