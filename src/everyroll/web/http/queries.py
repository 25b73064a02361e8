"""Reads a query whose fields are known only once the game is."""

from typing import TypeVar, get_origin

from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel, ValidationError
from starlette.datastructures import QueryParams

Model = TypeVar("Model", bound=BaseModel)


def read_query(model: type[Model], query: QueryParams) -> Model:
    fields = model.model_fields
    given = {
        name: query.getlist(name) if get_origin(fields[name].annotation) is list else query[name]
        for name in query
        if name in fields
    }
    try:
        return model.model_validate(given)
    except ValidationError as error:
        faults = [{**each, "loc": ("query", *each["loc"])} for each in error.errors()]
        raise RequestValidationError(faults) from None
