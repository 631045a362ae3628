import re
from urllib.parse import urlencode


def post_form(visitor, path, **fields):
    kind = "application/x-www-form-urlencoded"
    return visitor.post(path, urlencode(fields).encode(), Content_Type=kind)


def link_of(visitor):
    return visitor.post("/devices/link").json["link"]


def join(visitor, code):
    return post_form(visitor, "/devices/join", code=code).status


def merge_token(visitor):
    return re.search(r'name="token" value="(\w+)"', visitor.get("/devices").text)[1]


def merge(visitor, token=None):
    return post_form(visitor, "/devices/merge", token=token or merge_token(visitor)).status
