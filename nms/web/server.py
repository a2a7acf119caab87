"""Puts the routes behind their guards, and runs them."""

import asyncio
import socket
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

import uvicorn
from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.middleware.cors import CORSMiddleware

from nms import __version__
from nms.drawing.labels import one_line
from nms.errors import NMSError
from nms.programs.pool import shared_pool
from nms.solver import Solver
from nms.web import api, views
from nms.web.banks import Banks, HeldBank
from nms.web.guards import MAX_BODY_BYTES, Access, Guard

MOST_CONNECTIONS = 256


def make_app(solver: Solver, access: Access, own: HeldBank | None = None) -> FastAPI:
    # A check leaves one worker free for other requests.
    banks = Banks(solver, max(shared_pool().workers - 1, 1), own)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        sweeper = asyncio.create_task(_sweep(banks))
        yield
        sweeper.cancel()
        banks.close()

    # FastAPI's own pages of docs load their scripts from the network.
    app = FastAPI(title="NMS", version=__version__, docs_url=None, redoc_url=None, lifespan=lifespan)
    app.state.solver, app.state.banks = solver, banks
    app.include_router(api.router)
    app.include_router(views.router)
    app.mount("/static", StaticFiles(directory=Path(__file__).parent / "static"))
    for kind in (NMSError, RequestValidationError):
        app.add_exception_handler(kind, _explained)
    app.add_middleware(RequestBodyLimitMiddleware, max_body_size=MAX_BODY_BYTES)
    app.add_middleware(Guard, access=access)
    app.add_middleware(CORSMiddleware, allow_origins=access.origins, allow_methods=["*"], allow_headers=["*"])
    return app


async def _sweep(banks: Banks) -> None:
    while True:
        await asyncio.sleep(60)
        banks.drop_idle()
        forget_texts()


def forget_texts() -> None:
    """Empties the readers' caches of recent texts, which are bounded by their count and not by their size."""
    for name, module in list(sys.modules.items()):
        for function in list(vars(module).values()) if name.startswith("nms.") else ():
            if hasattr(function, "cache_parameters") and function.cache_parameters()["maxsize"]:
                function.cache_clear()


async def _explained(_: Request, error: Exception) -> JSONResponse:
    """One message. FastAPI's own reply would repeat the whole input."""
    message = str(error) if isinstance(error, NMSError) else ""
    if isinstance(error, RequestValidationError):
        faults = (
            f"{'.'.join(map(str, each['loc'][1:])) or 'The JSON body'}: {each['msg']}" for each in error.errors()[:3]
        )
        message = "; ".join(one_line(each, 200) for each in faults) + "."
    return JSONResponse({"detail": message.encode(errors="replace").decode()}, 422)


def listening(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        cause = str(error.strerror).partition(" (")[0]
        raise NMSError(
            f"Cannot listen on {host}, port {port}: {cause}. Choose another with --port or --host."
        ) from error


def server_of(app: FastAPI) -> uvicorn.Server:
    """It logs no requests, since their addresses name users' files."""
    settings = uvicorn.Config(
        app, log_level="warning", ws="none", limit_concurrency=MOST_CONNECTIONS, timeout_graceful_shutdown=10
    )
    return uvicorn.Server(settings)
