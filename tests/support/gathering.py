"""A group round a server that runs in this process, so that a test can also see its campaign."""

import json
import queue
import re
import socket
from http.client import HTTPConnection, HTTPException
from threading import Thread
from uuid import uuid4

import httpx2
import uvicorn
from fastapi.routing import iter_route_contexts
from pydantic_core import to_jsonable_python

from everyroll.table.access.seats import GM
from everyroll.table.campaign import Campaign
from everyroll.table.open_campaigns import OpenCampaigns
from everyroll.web.app import create_app
from everyroll.web.http import server
from everyroll.web.http.reach import Reach
from support import RULES
from support.reading import Pdf


def routes(app=None):
    """Each method and path that the app answers."""
    found = iter_route_contexts((app or create_app(RULES)).routes)
    return sorted((m, r.path) for r in found for m in (r.methods or ()) if m != "HEAD")


def filled(path, **values):
    return re.sub(r"\{(\w+)\}", lambda match: str(values.get(match[1], 1)), path)


class Person:
    """One device. `heard` is every answer that it has had, headers and all."""

    def __init__(self, address, campaign_id, token=None):
        self.token, self.heard = token, []
        self.home, self.api = f"/c/{campaign_id}", f"/api/campaigns/{campaign_id}"
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        self.http = httpx2.Client(
            base_url=address, headers=headers, trust_env=False, verify=False, timeout=60
        )

    def ask(self, method, path, **options):
        answer = self.http.request(method, path, **options)
        is_pdf = answer.headers.get("content-type") == "application/pdf"
        said = Pdf(answer.content).words if is_pdf else answer.text
        self.heard.append(f"{method} {path}\n{answer.headers}\n{said}")
        assert answer.status_code != 500, (method, path, options)
        return answer

    def get(self, path="", **params):
        return self.ask("GET", self.api + path, params=params)

    def page(self, path="", **params):
        return self.ask("GET", self.home + path, params=params)

    def post(self, path, **body):
        return self.ask("POST", self.api + path, json=to_jsonable_python(body))

    def upload(self, path, content, **params):
        return self.ask("POST", self.api + path, content=content, params=params)

    def send(self, command, **order):
        return self.post("/commands", command=command, **order)

    def do(self, command, **order):
        answer = self.send(command, **order)
        assert answer.status_code == 200, answer.text
        return answer.json()

    def log(self, **params):
        return [action["summary"] for action in self.get("/log", **params).json()["actions"]]

    @property
    def seat(self):
        return self.get("/seats").json()["you"]

    def listen(self, query=""):
        return Stream(self.http.base_url.port, f"{self.api}/stream?{query}", self.token)


class Stream:
    def __init__(self, port, path, token):
        self._connection = HTTPConnection("127.0.0.1", port, timeout=60)
        self._connection.request("GET", path, headers={"Authorization": f"Bearer {token}"})
        self._socket = self._connection.sock
        self.answer = self._connection.getresponse()
        self.heard, self._messages = [], queue.Queue()
        if self.answer.status == 200:
            Thread(target=self._read, daemon=True).start()

    def _read(self):
        try:
            for line in self.answer:
                self.heard.append(line.decode())
                if line.startswith(b'data: {"'):
                    self._messages.put(json.loads(line[5:]))
        except (OSError, HTTPException):
            self.heard.append("broken off")
        self._messages.put(None)
        self._connection.close()

    def next(self):
        """None once it has ended."""
        return self._messages.get(timeout=20)

    def close(self):
        self._socket.shutdown(socket.SHUT_RDWR)


class Gathering:
    def __init__(self, campaign, rules=RULES, **reach):
        self.campaign, self.open_campaigns, self._people = campaign, OpenCampaigns([campaign]), []
        self._listener = server.listen(0)
        self.port = self._listener.getsockname()[1]
        self.address = f"http://127.0.0.1:{self.port}"
        self.app = create_app(
            rules, open_campaigns=self.open_campaigns, reach=Reach(self.port, **reach)
        )
        config = uvicorn.Config(
            self.app,
            log_level="error",
            lifespan="off",
            proxy_headers=False,
            timeout_graceful_shutdown=1,
        )
        self._server = server._Server(config)
        self._thread = Thread(target=self._server.run, args=([self._listener],), daemon=True)
        self._thread.start()
        self.gm = self.person(campaign.seats.issue_token(GM))

    def person(self, token=None, campaign_id=None):
        self._people.append(Person(self.address, campaign_id or self.campaign.id, token))
        return self._people[-1]

    def knock(self, name, role="player"):
        invitation = self.campaign.seats.invitation
        return self.person().post("/join", token=invitation, name=name, role=role)

    def join(self, name, *characters, role="player"):
        person = self.person(self.knock(name, role).json()["token"])
        for character in characters:
            assert person.post("/claims", character=character, seat=person.seat).is_success
        return person

    def id_of(self, name):
        return next(m.id for m in self.campaign.now.state.everyone() if m.character.name == name)

    def __enter__(self):
        return self

    def __exit__(self, *error):
        for person in self._people:
            person.http.close()
        self._server.should_exit = True
        self._thread.join()
        self.open_campaigns.close()


class Served(Gathering):
    """Stands in for `Server`, which takes seconds to start, where a test never stops it."""

    def __init__(self, path, demo=False):
        super().__init__(Campaign(path, RULES, demo=demo))
        self.home, self.api = self.address + self.gm.home, self.address + self.gm.api
        self.link = f"{self.home}/seat?token={self.gm.token}"
        self.headers = {"Authorization": f"Bearer {self.gm.token}"}


def new_id():
    return uuid4().hex
