"""A browser tab, as far as the engine can tell: it keeps the work, and gives it to each new visit."""

import base64
import json

from explorer.session.addresses import address_of, arrive
from explorer.session.commands import obey
from explorer.session.keeping import kept
from explorer.session.operating import operate
from explorer.session.uploading import offer_file, read_offered_file
from explorer.session.visit import Visit
from explorer.views.topics import TOPICS, topic_of


class Tab:
    def __init__(self, page="generative", query=None):
        self.visit, self.index, self.parts, self.table = Visit(), None, {}, None
        arrive(self.visit, TOPICS[page], query or {})

    def keep(self):
        if self.visit.upload:
            obey(self.visit, {"do": "resend", "table": True})
        work = json.loads(json.dumps(kept(self.visit)))
        known = self.parts | work["parts"]
        self.index, self.parts = work["index"], {each: known[each] for each in work["ids"]}
        self.table = work["table"] and work["table"]["content"]
        assert not self.table or base64.b64decode(self.table) == self.visit.upload.content

    def reload(self):
        self.meet_a_new_visit(address_of(self.visit), returning_to=None)

    def reconnect(self):
        self.meet_a_new_visit({}, returning_to=address_of(self.visit))

    def meet_a_new_visit(self, query, returning_to, topic=None):
        self.keep()
        topic, self.visit = topic or topic_of(self.visit.scene), Visit()
        arrive(self.visit, topic, query)
        work = {"index": self.index, "parts": self.parts, "table": self.table}
        obey(self.visit, {"do": "restore", **work, "returning_to": returning_to})

    def place(self):
        return topic_of(self.visit.scene), address_of(self.visit)

    def go_back_to(self, place):
        arrive(self.visit, *place)

    def upload(self, content, name="table.csv"):
        operate(self.visit, "source", "uploaded")
        offer_file(self.visit, name, content)
        read_offered_file(self.visit)
