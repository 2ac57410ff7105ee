"""Reading requests and writing responses the way Discord's REST API does."""

import re

import orjson
from aiohttp import web

from tests.wire.files import Upload

API = "/api/v10"
REQUEST_SIZE_LIMIT = 25 * 1024 * 1024
DISPOSITION = re.compile(r'; name="([^"]*)"(?:; filename="(.*)")?')


class RefusalError(Exception):
    """An error response, with Discord's code for it."""

    def __init__(self, status, code, message, **details):
        super().__init__(message)
        self.status = status
        self.code = code
        self.body = {"code": code, "message": message, **details}

    def response(self):
        response = json_response(self.body, self.status)
        # Without this header discord.py takes a 429 for a ban, and does not retry.
        response.headers["Via"] = "1.1 google"
        return response


def invalid_body(reason):
    return RefusalError(400, 50035, f"Invalid Form Body: {reason}")


def json_response(body, status=200):
    # discord.py wants exactly this content type, with no charset.
    return web.Response(body=orjson.dumps(body), status=status, content_type="application/json")


async def read_body(request):
    """A request's JSON payload, and its uploads by their index."""
    try:
        raw = await request.read()
    except web.HTTPRequestEntityTooLarge:
        raise RefusalError(413, 40005, "Request entity too large") from None
    _, is_multipart, boundary = request.headers.get("Content-Type", "").partition("boundary=")
    if not is_multipart:
        return (orjson.loads(raw) if raw else None), {}

    # Split by hand: aiohttp's streaming reader would cost more than all the rest of a request.
    payload, uploads = {}, {}
    for part in raw.split(b"--" + boundary.strip('"').encode())[1:-1]:
        headers, _, content = part.partition(b"\r\n\r\n")
        field, filename = DISPOSITION.search(headers.decode()).groups()
        content = content.removesuffix(b"\r\n")
        if field == "payload_json":
            payload = orjson.loads(content)
        else:
            uploads[int(field.removeprefix("files[").removesuffix("]"))] = Upload(filename, content)
    return payload, uploads
