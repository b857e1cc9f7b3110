"""Reading what a page sent."""

from typing import TypeVar

from aiohttp import web
from pydantic import BaseModel, ValidationError

from chatfleet.errors import UserError

M = TypeVar("M", bound=BaseModel)


async def read(request: web.Request, model: type[M]) -> M:
    """The request's JSON as that model, or a UserError that names the field."""
    try:
        return model.model_validate_json(await request.read())
    except ValidationError as error:
        first = error.errors()[0]
        field = " ".join(map(str, first["loc"])).replace("_", " ").capitalize() or "The request"
        raise UserError(f"{field}: {first['msg'].removeprefix('Value error, ')}.") from None


def offset_of(request: web.Request) -> int:
    """Where a long list's page begins."""
    given = request.query.get("offset", "")
    return int(given) if given.isdecimal() and len(given) < 10 else 0
