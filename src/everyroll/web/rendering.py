"""Jinja, set up so that people's text is always escaped."""

from typing import Any

from fastapi.responses import HTMLResponse
from jinja2 import Environment, PackageLoader, StrictUndefined
from pydantic_core import to_jsonable_python

from everyroll.core import wording
from everyroll.core.modifiers import Breakdown
from everyroll.games.open_legend import attributes, dice
from everyroll.games.world_tree import character as world_tree


def _minus(number: object) -> str:
    return str(number).replace("-", "−")


_templates = Environment(
    loader=PackageLoader("everyroll.web"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_templates.filters.update(
    percent=wording.percent,
    precisely=wording.precisely,
    advantage=wording.advantage,
    minus=_minus,
    signed=lambda number: _minus(f"{number:+}"),
    plain=to_jsonable_python,
    zip=zip,
    breakdown=lambda parts: Breakdown(tuple(parts)),
)
_templates.globals.update(
    attribute_groups=attributes.GROUPS,
    attribute_cost=attributes.cost,
    attribute_dice=dice.attribute_dice,
    action_roll=dice.action_roll,
    world_tree=world_tree,
)


def render(template: str, status: int = 200, **values: Any) -> HTMLResponse:
    return HTMLResponse(_templates.get_template(template).render(values), status)
