"""Every module in `api/` and `pages/` offers its routes as `router`, and its WebSockets as `sockets`."""

import pkgutil
from importlib import import_module
from types import ModuleType

from fastapi import APIRouter

from blackjack.web import api, pages
from blackjack.web.sockets import SocketRoute


def routers() -> list[APIRouter]:
    return [vars(module)["router"] for module in _modules() if "router" in vars(module)]


def socket_routes() -> list[SocketRoute]:
    return [route for module in _modules() for route in vars(module).get("sockets", ())]


def _modules() -> list[ModuleType]:
    return [
        import_module(found.name)
        for package in (api, pages)
        for found in pkgutil.iter_modules(package.__path__, f"{package.__name__}.")
    ]
