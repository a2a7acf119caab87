"""Who may call the server, and how much they may send."""

import re
import secrets
from dataclasses import dataclass
from ipaddress import ip_address

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from nms.errors import NMSError

MAX_BODY_MEGABYTES = 10
MAX_BODY_BYTES = MAX_BODY_MEGABYTES * 2**20
SHORTEST_TOKEN = 16

_OPEN_TO_ALL = re.compile(r"/|/static/.*|/page/findings\.css|/health|/openapi\.json")
_ORIGIN = re.compile(r"https?://[^/\s*]+")
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' blob:; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-store",
}


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host.lower() == "localhost"


@dataclass(frozen=True)
class Access:
    """`origins` are other sites whose pages may call the API."""

    host: str = "127.0.0.1"
    token: str | None = None
    origins: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        remedy = 'Put one in NMS_TOKEN, such as that of: python -c "import secrets; print(secrets.token_urlsafe())"'
        if self.token is None and not is_loopback(self.host):
            raise NMSError(f"Other machines could reach {self.host or 'that address'}, so it needs a token. {remedy}")
        if self.token is not None and not re.fullmatch(f"[!-~]{{{SHORTEST_TOKEN},}}", self.token):
            raise NMSError(f"A token needs {SHORTEST_TOKEN} or more ASCII characters, and no space. {remedy}")
        for origin in self.origins:
            if not _ORIGIN.fullmatch(origin):
                raise NMSError(f"{origin} is no origin. Write one as https://school.example, with no path or *.")

    def refusal(self, path: str, headers: Headers, is_preflight: bool) -> tuple[int, str] | None:
        host, origin = headers.get("host", ""), headers.get("origin")
        # Another site could point its own name at this machine, and then its pages would be of the same origin.
        if self.token is None and not is_loopback(re.sub(r":\d+\Z", "", host)):
            return 403, "Without a token, this server answers only as 127.0.0.1 or localhost."
        if _OPEN_TO_ALL.fullmatch(path):
            return None
        is_own = headers.get("sec-fetch-site", "none") in ("none", "same-origin") and (
            origin is None or origin.partition("://")[2] == host or "sec-fetch-site" in headers
        )
        if not is_own and origin not in self.origins:
            return 403, "Pages of other sites may not call this server. Allow one with --allow-origin."
        given = headers.get("authorization", "").encode("latin-1")
        if self.token and not is_preflight and not secrets.compare_digest(given, f"Bearer {self.token}".encode()):
            return 401, "This server needs its token, in the header Authorization: Bearer TOKEN."
        if (length := headers.get("content-length", "")).isdecimal() and int(length) > MAX_BODY_BYTES:
            return 413, f"A request may have {MAX_BODY_MEGABYTES} MB. For a larger bank, use nms check."
        return None


class Guard:
    """Refuses a request by its headers, before any of its body is read."""

    def __init__(self, app: ASGIApp, access: Access) -> None:
        self.app, self.access = app, access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        app = self.app
        if scope["type"] == "http" and (
            refusal := self.access.refusal(scope["path"], Headers(scope=scope), scope["method"] == "OPTIONS")
        ):
            status, message = refusal
            app = JSONResponse({"detail": message}, status, {"WWW-Authenticate": "Bearer"} if status == 401 else None)
        await app(scope, receive, with_headers)
