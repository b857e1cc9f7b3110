"""OBS's WebSocket server, version 5, with scenes and inputs.

async with FakeObs(password="hunter2") as obs:
    server = await new_server(endpoints=obs.endpoints)
"""

import base64
import hashlib
import itertools
import json
import secrets

import msgpack
from aiohttp import web

from tests.fakes.loopback import Loopback

HELLO, IDENTIFY, IDENTIFIED, REQUEST, RESPONSE = 0, 1, 2, 6, 7
SUCCESS, NOT_READY, MISSING, EXISTS = 100, 207, 600, 601


class Refused(Exception):
    pass


def _digest(text):
    return base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()


class FakeObs(Loopback):
    """`scenes` maps a name to its items, and `inputs` a name to its kind and settings."""

    def __init__(self, password="", scenes=("Game",)):
        super().__init__()
        self.password, self.ready = password, True
        self.scenes = {name: [] for name in scenes}
        self.inputs = {}
        self.reloads = 0
        self._item_ids = itertools.count(1)
        self.app.router.add_get("/", self._serve)

    @property
    def endpoints(self):
        return {"obs": self.ws}

    def write_config(self, folder, **changes):
        """Writes the server's settings as OBS 30.2 and later do."""
        saved = {"server_enabled": True, "server_port": self.port, "auth_required": True}
        path = folder / "plugin_config/obs-websocket/config.json"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(saved | {"server_password": self.password} | changes), encoding="utf-8")

    def add(self, scene, name, kind, settings):
        self.inputs[name] = {"inputKind": kind, "inputSettings": settings}
        return self._add_item(scene, name)

    def _add_item(self, scene, name):
        self.scenes[scene].append({"sceneItemId": next(self._item_ids), "sourceName": name, "enabled": True})
        return self.scenes[scene][-1]

    async def _serve(self, request):
        ws = web.WebSocketResponse(protocols=["obswebsocket.msgpack"])
        await ws.prepare(request)
        self.connections += 1
        salt, challenge = secrets.token_hex(8), secrets.token_hex(8)
        asking = {"authentication": {"salt": salt, "challenge": challenge}} if self.password else {}
        await ws.send_bytes(msgpack.packb({"op": HELLO, "d": {"rpcVersion": 1, **asking}}))
        async for frame in ws:
            message = msgpack.unpackb(frame.data)
            if message["op"] == REQUEST:
                await ws.send_bytes(msgpack.packb({"op": RESPONSE, "d": self._respond(message["d"])}))
            elif asking and message["d"].get("authentication") != _digest(_digest(self.password + salt) + challenge):
                await ws.close(code=4009)
            else:
                await ws.send_bytes(msgpack.packb({"op": IDENTIFIED, "d": {"negotiatedRpcVersion": 1}}))
        return ws

    def _respond(self, request):
        try:
            code, data = SUCCESS, self._perform(request["requestType"], request.get("requestData", {}))
        except Refused as refusal:
            code, data = refusal.args[0], None
        status = {"result": code == SUCCESS, "code": code}
        echo = {key: request[key] for key in ("requestType", "requestId")}
        return echo | {"requestStatus": status} | ({"responseData": data} if data else {})

    def _perform(self, request, given):
        scene, name = given.get("sceneName"), given.get("inputName")
        if not self.ready:
            raise Refused(NOT_READY)
        if (scene and scene not in self.scenes) or (name and name not in self.inputs and request != "CreateInput"):
            raise Refused(MISSING)
        match request:
            case "GetVideoSettings":
                return {"baseWidth": 2560, "baseHeight": 1440}
            case "GetSceneList":
                scenes = [{"sceneName": known} for known in reversed(self.scenes)]
                return {"scenes": scenes, "currentProgramSceneName": next(iter(self.scenes))}
            case "GetInputList":
                names = [known for known, found in self.inputs.items() if found["inputKind"] == given["inputKind"]]
                return {"inputs": [{"inputName": known} for known in names]}
            case "GetInputSettings":
                return self.inputs[name]
            case "CreateInput" if name in self.inputs or name in self.scenes:
                raise Refused(EXISTS)
            case "CreateInput":
                return self.add(scene, name, given["inputKind"], given["inputSettings"])
            case "SetInputSettings":
                kept = self.inputs[name]["inputSettings"] if given.get("overlay", True) else {}
                self.inputs[name]["inputSettings"] = kept | given["inputSettings"]
            case "PressInputPropertiesButton":
                self.reloads += given["propertyName"] == "refreshnocache"
            case "CreateSceneItem":
                return self._add_item(scene, given["sourceName"])
            case "GetSceneItemId":
                return self._item(scene, "sourceName", given)
            case "SetSceneItemEnabled":
                self._item(scene, "sceneItemId", given)["enabled"] = given["sceneItemEnabled"]
            case _:
                raise Refused(204)
        return None

    def _item(self, scene, key, given):
        for item in self.scenes[scene]:
            if item[key] == given[key]:
                return item
        raise Refused(MISSING)
