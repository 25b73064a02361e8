"""Adds what is newly public to tests/public.txt: `python tools/public.py`. It removes nothing.

Each line is one promise. What a caller must supply is all on one line, so that demanding more
changes that line, while a new option only adds one. The stored events' fields are added to
tests/recorded/events.txt in the same way.
"""

import inspect
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any, get_args

import click

import everyroll

ROOT = Path(__file__).parent.parent
LIST = ROOT / "tests" / "public.txt"
EVENTS = ROOT / "tests" / "recorded" / "events.txt"

sys.path.append(str(ROOT / "tests"))
from recorded import internals  # noqa: E402
from recorded.shapes import Shapes  # noqa: E402


def promised(file: Path = LIST) -> set[str]:
    return set(file.read_text("utf-8").splitlines())


def offered() -> set[str]:
    return {*_names(), *_commands(), *_routes(), *_shapes()}


def stored() -> set[str]:
    schema = internals.event_schema()
    shapes = Shapes("stored", schema["$defs"], read=True)
    shapes.add("event", schema, "event")
    return shapes.lines


def _names() -> Iterator[str]:
    manual = "".join(
        (ROOT / "docs" / "scripts" / f"{p}.md").read_text("utf-8") for p in ("library", "commands")
    )
    documented = set(re.findall(r"[`.](\w+)", manual))
    for module in (everyroll, everyroll.open_legend, everyroll.world_tree):
        for name in module.__all__:
            found, path = getattr(module, name), f"python {module.__name__}.{name}"
            if inspect.isfunction(found):
                yield from _function(path, found)
            elif inspect.isclass(found):
                yield path
                for member in documented & _members(found):
                    method = getattr(found, member, None)
                    if inspect.isfunction(method):
                        yield from _function(f"{path}.{member}", method)
                    else:
                        yield f"{path}.{member}"


def _members(kind: type) -> set[str]:
    ours = [base for base in kind.__mro__ if base.__module__.startswith("everyroll")]
    return {name for base in ours for name in (*vars(base), *inspect.get_annotations(base))}


def _function(path: str, function: Any) -> Iterator[str]:
    needed = []
    for place, each in enumerate(inspect.signature(function).parameters.values()):
        if each.kind is each.VAR_KEYWORD:
            (keywords,) = get_args(each.annotation)
            yield from (f"{path} takes {name}" for name in keywords.__annotations__)
        elif each.kind is each.VAR_POSITIONAL:
            needed.append(f"*{each.name}")
        elif each.default is each.empty:
            needed.append(each.name + "=" * (each.kind is each.KEYWORD_ONLY))
        elif each.kind is each.KEYWORD_ONLY:
            yield f"{path} takes {each.name}"
        else:
            yield f"{path} takes {each.name}, in place {place}"
    yield f"{path}({', '.join(needed)})"


def _commands() -> Iterator[str]:
    context = click.Context(main := internals.COMMAND)
    for name in main.list_commands(context):
        command = main.get_command(context, name)
        assert command is not None
        needed = [each.opts[0] for each in command.params if each.required]
        yield " ".join(["command", name, *needed])
        for each in command.params:
            for spelling in (*each.opts, *each.secondary_opts):
                yield f"command {name} takes {spelling}"
            for choice in getattr(each.type, "choices", ()):
                yield f"command {name} {each.opts[0]} may be {choice}"


def _routes() -> Iterator[str]:
    api = internals.app().openapi()
    for path, methods in api["paths"].items():
        for method, route in methods.items():
            asked = [each for each in route.get("parameters", ()) if each["in"] != "path"]
            line = f"route {method.upper()} {path}"
            yield " ".join([line, *(each["name"] for each in asked if each["required"])])
            yield from (f"{line} takes {each['name']}" for each in asked if not each["required"])
    schemas = api["components"]["schemas"]
    yield from _keys("order", schemas["Order"])
    kinds = schemas["Order"]["properties"]["command"]["discriminator"]["mapping"]
    for kind, reference in kinds.items():
        yield from _keys(f"order {kind}", schemas[reference.rpartition("/")[2]])


def _shapes() -> set[str]:
    api = internals.app().openapi()
    sent = Shapes("sent", api["components"]["schemas"], read=True)
    answered = Shapes("answer", api["components"]["schemas"], read=False)
    for path, methods in api["paths"].items():
        for method, route in methods.items():
            line = f"{method.upper()} {path}"
            for each in route.get("parameters", ()):
                sent.add(f"{line} {each['in']}.{each['name']}", each["schema"])
            for body in _json(route.get("requestBody", {})):
                sent.add(f"{line} body", body)
            for status, response in route["responses"].items():
                for kind in response.get("content", ()):
                    answered.lines.add(f"answer {line} {status} is {kind}")
                for body in _json(response):
                    answered.add(f"{line} {status} body", body)
    return sent.lines | answered.lines


def _json(message: dict[str, Any]) -> list[dict[str, Any]]:
    schema = message.get("content", {}).get("application/json", {}).get("schema")
    return [schema] if schema else []


def _keys(line: str, schema: dict[str, Any]) -> Iterator[str]:
    keys, needed = schema["properties"].keys() - {"type"}, set(schema.get("required", ()))
    yield f"{line}({', '.join(sorted(keys & needed))})"
    yield from (f"{line} takes {key}" for key in keys - needed)


if __name__ == "__main__":
    for file, found in ((LIST, offered()), (EVENTS, stored())):
        lines = sorted(promised(file) | found)
        file.write_text("".join(f"{line}\n" for line in lines), "utf-8", newline="\n")
