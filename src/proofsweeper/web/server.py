"""The page and its API on loopback, for the one person at this machine."""

import asyncio
import json
import mimetypes
import os
import re
import socket
from collections.abc import Awaitable, Callable
from functools import partial
from threading import Thread

import uvicorn
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.base import BaseHTTPMiddleware
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from proofsweeper.errors import BadInput, Remedy
from proofsweeper.web.files import DOCUMENTS, RUNTIME, STATIC

HOST = "127.0.0.1"
PORT = 8765
MOST_BYTES = 8 * 1024 * 1024
TAB_HEADER = "Proofsweeper-Tab"
_LOOPBACK = re.compile(r"(127\.0\.0\.1|localhost)(:[0-9]+)?")
_HEADERS = {
    "Cache-Control": "no-cache",
    "Content-Security-Policy": "frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}

Answerer = Callable[[str, str, asyncio.Future[None]], Awaitable[str]]
"""Takes a tab's name, its request, and a future that is done once that client has gone."""


def make_app(answerer: Answerer) -> Starlette:
    documents: dict[str, str] = {}

    async def answer(text: str, request: Request) -> str:
        left = asyncio.ensure_future(_until_disconnect(request))
        try:
            return await answerer(request.headers.get(TAB_HEADER, ""), text, left)
        finally:
            left.cancel()

    async def api(request: Request) -> Response:
        # No other site can send this type without asking first, and nothing here says yes.
        if request.headers.get("content-type", "").partition(";")[0] != "application/json":
            return _refusal(415, "a request must be application/json")
        body = bytearray()
        async for chunk in request.stream():
            body += chunk
            if len(body) > MOST_BYTES:
                return _refusal(413, f"a request may be at most {MOST_BYTES >> 20} MB")
        return _json(await answer(body.decode(errors="replace"), request))

    async def document(text: str, request: Request) -> Response:
        content = documents.get(text) or await answer(text, request)
        if "error" not in json.loads(content):
            documents[text] = content
        return _json(content)

    routes = [
        Route("/api", api, methods=["POST"]),
        Route(f"/{RUNTIME}", lambda _: JSONResponse({"pyodide": None})),
        *(Route(f"/{name}", partial(document, text)) for name, text in DOCUMENTS.items()),
        Mount("/", StaticFiles(directory=STATIC, html=True)),
    ]
    return Starlette(routes=routes, middleware=[Middleware(BaseHTTPMiddleware, dispatch=_guard)])


async def _until_disconnect(request: Request) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass


def _json(text: str) -> Response:
    return Response(text, media_type="application/json")


async def _guard(request: Request, go_on: Callable[[Request], Awaitable[Response]]) -> Response:
    """A foreign Host is a name that was pointed at loopback; a foreign Origin is another site."""
    host = request.headers.get("host", "")
    if not _LOOPBACK.fullmatch(host):
        return _refusal(403, "this server answers only at 127.0.0.1 and localhost")
    if request.headers.get("origin") not in (None, f"http://{host}"):
        return _refusal(403, "this server answers only its own page")
    response = await go_on(request)
    response.headers.update(_HEADERS)
    return response


def _refusal(status: int, cause: str) -> Response:
    return JSONResponse({"error": cause}, status)


def listen(port: int | None) -> socket.socket:
    """A socket on loopback. With no port named, it takes the usual one or else any that is free."""
    try:
        return socket.create_server((HOST, PORT if port is None else port))
    except OSError as error:
        if port is None:
            return listen(0)
        cause = os.strerror(error.errno or 0)
        raise BadInput(f"cannot listen on port {port}: {cause}", Remedy.CHANGE_PORT) from error


def address(listener: socket.socket) -> str:
    return f"http://{HOST}:{listener.getsockname()[1]}/"


def serve(answerer: Answerer, listener: socket.socket) -> None:
    """Answer until interrupted."""
    # Without this, each small answer waits some 40 ms for the browser to acknowledge its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    mimetypes.add_type("text/javascript", ".js")  # The Windows registry often says text/plain.
    server = uvicorn.Server(uvicorn.Config(make_app(answerer), log_level="warning", lifespan="off"))
    # On the main thread, uvicorn would make Ctrl+C wait for a count that may take minutes.
    thread = Thread(target=server.run, args=[[listener]], daemon=True)
    thread.start()
    while thread.is_alive():
        thread.join(0.5)  # On Windows, Ctrl+C cannot break a join that has no timeout.
