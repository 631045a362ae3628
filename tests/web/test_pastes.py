"""A paste in each kind of body: small ones are opened by the server, large ones by a worker."""

import html
import http.client
import json
from contextlib import closing
from urllib.parse import urlencode

import pytest

from tests.support import screenshots
from tools.client import PATIENCE
from webapp.paste.options import MAX_BYTES

FORM, MULTIPART = "application/x-www-form-urlencoded", "multipart/form-data; boundary=cut"


@pytest.fixture(params=[1, 20_000], ids=["small", "large"])
def text(request):
    return "XX.\nO..\n...\n\n" + "</textarea> & 真的吗？\n" * request.param


def multipart(body, disposition):
    part = "--cut\r\nContent-Disposition: form-data; {}\r\n\r\n".format
    head = part('name="k"') + "2\r\n" + part(disposition)
    return head.encode() + body + b"\r\n--cut--\r\n"


ENVELOPES = {
    "form": lambda text: (urlencode({"text": text, "k": 2}).encode(), FORM),
    "multipart": lambda text: (multipart(text.encode(), 'name="text"'), MULTIPART),
    "file": lambda text: (multipart(text.encode("gbk"), 'name="file"; filename="a"'), MULTIPART),
}


@pytest.mark.parametrize("envelope", ENVELOPES)
def test_the_page_judges_it_and_keeps_a_small_one_in_the_box(alice, text, envelope):
    body, kind = ENVELOPES[envelope](text)
    page = alice.post("/check", body, Content_Type=kind).text
    assert "X wins by completing a line." in page
    box = page.partition("<textarea")[2].partition(">\n")[2].partition("</textarea>")[0]
    assert html.unescape(box) == (text if len(text) < 1000 else "")


def test_the_api_judges_it(alice, text):
    (report,) = alice.post("/api/check", {"text": text, "k": 2}).json["reports"]
    assert report["winner"] == "x"


@pytest.mark.parametrize(
    ("path", "envelope", "cause"),
    [
        (
            "/api/check",
            lambda text: (json.dumps({"txt": text}).encode(), "application/json"),
            "text",
        ),
        ("/check", lambda text: (text.encode(), MULTIPART), "form-data"),
    ],
)
def test_a_broken_envelope_is_explained(alice, text, path, envelope, cause):
    body, kind = envelope(text)
    reply = alice.post(path, body, Content_Type=kind, Accept="application/json")
    assert reply.status == 400
    assert cause in reply.json["error"]["message"]


def test_a_chunked_form_past_the_limit_is_refused_and_not_cut_short(server):
    chunks = [b"text=XO./.../...", *[b"%20" * 65536] * (MAX_BYTES // (3 * 65536) + 1)]
    with closing(
        http.client.HTTPConnection("127.0.0.1", server.port, timeout=PATIENCE)
    ) as connection:
        connection.request("POST", "/check", iter(chunks), {"Content-Type": FORM})
        assert connection.getresponse().status == 413


def test_a_picture_is_read_and_a_study_keeps_only_its_position(alice):
    picture = screenshots.body("wood.jpg")
    (report,) = alice.post("/api/check", picture).json["reports"]
    assert (report["format"], report["position"].split()[0]) == ("picture", screenshots.ROWS)
    page = alice.get(f"/s/{alice.post('/api/studies', picture).json['id']}").text
    assert screenshots.ROWS in page
    assert "data:image/jpeg" not in page
