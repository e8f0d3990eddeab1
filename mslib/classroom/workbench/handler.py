"""`POST /mslib/TOPIC`: JSON goes to `answer(folder, data)` in the module of that name."""

import asyncio
import json
import os
from importlib import import_module
from pathlib import Path
from typing import Any

from jupyter_server.auth.decorator import authorized
from jupyter_server.base.handlers import APIHandler
from tornado import web

TOPICS = ("words", "entry", "underlines", "course")


class Handler(APIHandler):
    auth_resource = "contents"

    @web.authenticated
    @authorized
    async def post(self, topic: str) -> None:
        data = self.get_json_body()
        if not isinstance(data, dict) or not isinstance(data.get("folder", ""), str):
            raise web.HTTPError(400, "Send a JSON object, with the folder as text.")
        root = Path(self.settings["server_root_dir"]).expanduser().absolute()
        folder = Path(os.path.normpath(root / data.get("folder", "")))
        if not folder.is_relative_to(root):
            raise web.HTTPError(404, "That folder is outside the server's.")
        # In a thread, so that saves and kernel messages never wait for the assembler.
        await self.finish(json.dumps(await asyncio.to_thread(_answer, topic, folder, data)))


def _answer(topic: str, folder: Path, data: dict[str, Any]) -> object:
    # Imported late, so that a server whose user never opens the course does not load it.
    return import_module(f"{__package__}.{topic}").answer(folder, data)
