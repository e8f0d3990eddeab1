"""Rehearse a class on loopback: start the hub, have learners run a lesson each, and weigh them.

    python rehearse.py 0 1 4 6 7 9 11 12 16 18

Each number is one learner's lesson. It uses the jupyterhub_config.py and any pack.zip beside it,
except that every learner runs under your account, in a temporary home, with no password login.
"""

import json
import os
import secrets
import shutil
import socket
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import Any

import psutil
import requests
import websocket

CONFIG = Path(__file__).resolve().with_name("jupyterhub_config.py")
PATIENCE = 900
TOKEN = secrets.token_hex(16)
OVERRIDES = """
c.JupyterHub.authenticator_class = "null"
c.JupyterHub.spawner_class = "simple"
c.SimpleLocalProcessSpawner.home_dir_template = {homes!r}
c.Spawner.notebook_dir = {homes!r} + "/my-course"
c.Spawner.args += ["--allow-root"]
c.JupyterHub.bind_url = "http://127.0.0.1:{ports[0]}"
c.JupyterHub.hub_bind_url = "http://127.0.0.1:{ports[1]}"
c.ConfigurableHTTPProxy.api_url = "http://127.0.0.1:{ports[2]}"
c.JupyterHub.services = [dict(name="rehearsal", api_token={token!r})]
c.JupyterHub.load_roles = [
    dict(name="rehearsal", services=["rehearsal"], scopes=["admin:servers", "access:servers"])
]
"""


def call(method: str, url: str, body: object = None) -> Any:
    with requests.Session() as session:
        session.trust_env = False  # Loopback needs no proxy.
        headers = {"Authorization": f"token {TOKEN}"}
        reply = session.request(method, url, json=body, headers=headers, timeout=PATIENCE)
    reply.raise_for_status()
    return reply.json() if reply.content else None


def until(attempt: Callable[[], object], hub: psutil.Popen) -> None:
    deadline = time.monotonic() + PATIENCE
    while time.monotonic() < deadline and hub.poll() is None:
        with suppress(requests.RequestException):
            if attempt():
                return
        time.sleep(1)
    raise RuntimeError("The hub or a learner's server did not start.")


@contextmanager
def running_hub(learners: list[str]) -> Iterator[tuple[psutil.Popen, str]]:
    with ExitStack() as stack:
        sockets = [stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(3)]
        ports = [each.getsockname()[1] for each in sockets]
    with tempfile.TemporaryDirectory(prefix="mslib-hub-") as folder:
        extra = OVERRIDES.format(homes=f"{folder}/{{username}}", ports=ports, token=TOKEN)
        Path(folder, CONFIG.name).write_text(CONFIG.read_text("utf-8") + extra, "utf-8")
        Path(folder, "learners.txt").write_text("\n".join(learners), "utf-8")
        if (pack := CONFIG.with_name("pack.zip")).exists():
            shutil.copy(pack, folder)
        log = Path(folder, "hub.log")
        with log.open("wb") as output:
            command = [sys.executable, "-m", "jupyterhub"]
            hub = psutil.Popen(command, cwd=folder, stdout=output, stderr=output)
        try:
            url = f"http://127.0.0.1:{ports[0]}"
            until(lambda: call("GET", f"{url}/hub/api/"), hub)
            yield hub, url
        except Exception:
            print(log.read_text("utf-8")[-5000:], file=sys.stderr)
            raise
        finally:
            hub.terminate()
            hub.wait()


def run_cell(channel: websocket.WebSocket, source: str) -> bool:
    name = secrets.token_hex(8)
    header = {"msg_id": name, "msg_type": "execute_request", "session": name, "version": "5.3"}
    message = {"header": header, "parent_header": {}, "metadata": {}, "channel": "shell"}
    channel.send(json.dumps(message | {"content": {"code": source, "silent": False}}))
    while True:
        text = channel.recv()
        reply = json.loads(text) if isinstance(text, str) else {}
        if reply.get("msg_type") == "execute_reply" and reply["parent_header"]["msg_id"] == name:
            return bool(reply["content"]["status"] == "ok")


def study(url: str, learner: str, lesson: int) -> tuple[str, list[bool]]:
    """Run every cell of a lesson from the learner's own folder, through the hub's proxy."""
    api = f"{url}/user/{learner}/api"
    names = [entry["name"] for entry in call("GET", f"{api}/contents")["content"]]
    name = next(name for name in names if name.startswith(f"{lesson:02}-"))
    cells = call("GET", f"{api}/contents/{name}")["content"]["cells"]
    kernel = call("POST", f"{api}/kernels", {})["id"]
    address = f"ws{api.removeprefix('http')}/kernels/{kernel}/channels"
    options = {"header": [f"Authorization: token {TOKEN}"], "http_no_proxy": ["127.0.0.1"]}
    with closing(websocket.create_connection(address, PATIENCE, **options)) as channel:
        return name, [run_cell(channel, c["source"]) for c in cells if c["cell_type"] == "code"]


def weigh(hub: psutil.Popen) -> Counter[str]:
    """MiB by learner, with the hub under "". Pages that processes share are split among them."""
    sizes: Counter[str] = Counter()
    for process in [hub, *hub.children(recursive=True)]:
        with suppress(psutil.Error):
            owner = process.environ().get("JUPYTERHUB_USER", "")
            sizes[owner] += process.memory_full_info().pss >> 20
    return sizes


def main(lessons: list[int]) -> int:
    learners = [f"learner{number}" for number in range(len(lessons))]
    with running_hub(learners) as (hub, url), ThreadPoolExecutor(len(learners)) as pool:
        servers = [f"{url}/hub/api/users/{learner}/server" for learner in learners]
        list(pool.map(lambda server: call("POST", server), servers))
        for learner in learners:
            until(lambda name=learner: call("GET", f"{url}/user/{name}/api/status")["started"], hub)
        idle = peak = weigh(hub)
        together = 0
        runs = [pool.submit(study, url, *pair) for pair in zip(learners, lessons, strict=True)]
        while wait(runs, timeout=0.5).not_done:
            now = weigh(hub)
            peak, together = peak | now, max(together, now.total())
        after = weigh(hub)
        results = [run.result() for run in runs]
    print(f"{'Lesson':38}{'Cells run':>10}{'Logged in':>11}{'Peak':>6}{'After':>7}  (MiB)")
    for learner, (name, cells) in zip(learners, results, strict=True):
        ran = f"{sum(cells)}/{len(cells)}"
        print(f"{name:38}{ran:>10}{idle[learner]:11}{peak[learner]:6}{after[learner]:7}")
    print(f"Hub and proxy: {peak['']} MiB. Everything at its peak: {together} MiB.")
    return 0 if all(all(cells) for _, cells in results) else 1


if __name__ == "__main__":
    if os.name != "posix" or not sys.argv[1:] or not all(map(str.isdecimal, sys.argv[1:])):
        sys.exit(__doc__)
    sys.exit(main([int(lesson) for lesson in sys.argv[1:]]))
