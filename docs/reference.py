"""The reference page, made from the Google-style docstrings of the public names."""

import functools
from pathlib import Path

import griffe

ROOT = Path(__file__).parents[1]
# Every name in these modules' `__all__` is public, and so are the single names after them.
_MODULES = ("colorsense", "colorsense.colour", "colorsense.classifiers", "colorsense.bench")
_SINGLE_NAMES = {"colorsense.export": ["export_model"], "colorsense.vision.sweeps": ["sweep", "Sweep"]}
# Other parts of the package call these methods. They are not for apps.
_INTERNAL_METHODS = {"check_parameters", "gist", "keep_samples", "leave_out", "pairs"}

_INTRODUCTION = """# Reference

Every public name, with its arguments, result and errors. The tests run the examples, from the root of a clone.
"""


@functools.cache
def public_names() -> dict[str, dict[str, griffe.Object]]:
    """By module, each public name and its definition."""
    package = griffe.load("colorsense", search_paths=[ROOT], docstring_parser="google")
    modules = package.modules_collection
    names = {module: list(modules[module].exports) for module in _MODULES} | _SINGLE_NAMES
    return {module: {name: _definition(modules[module][name]) for name in names[module]} for module in names}


def _definition(member: griffe.Object | griffe.Alias) -> griffe.Object:
    return member.final_target if member.is_alias else member


def methods(definition: griffe.Object) -> list[griffe.Object]:
    """A class's own public methods and properties."""
    return [
        member
        for name, member in definition.members.items()
        if (member.is_function or "property" in member.labels)
        and not name.startswith("_")
        and name not in _INTERNAL_METHODS
    ]


def sections(definition: griffe.Object) -> dict[str, object]:
    """A docstring's parts by their kind: "text", "parameters", "attributes", "returns", "raises" and "example"."""
    if not definition.docstring:
        return {}
    options = {"returns_multiple_items": False, "returns_named_value": False, "warnings": False}
    parts = {}
    for section in definition.docstring.parse("google", **options):
        if section.kind == "admonition":
            parts[section.value.kind] = section.value.description
        elif section.kind == "text" and "text" in parts:
            parts["text"] += f"\n\n{section.value}"
        else:
            parts[section.kind.value] = section.value
    if definition.is_class:
        for base in definition.mro():
            if "dataclass" in base.labels:
                parts["attributes"] = [*parts.get("attributes", []), *sections(base).get("attributes", [])]
    return parts


def arguments(definition: griffe.Object) -> list[griffe.Parameter]:
    """What a caller passes. A result's fields are described as attributes instead."""
    if definition.is_attribute or "dataclass" in definition.labels:
        return []
    return [parameter for parameter in definition.parameters if parameter.name != "self"]


def _signature(name: str, definition: griffe.Object) -> str:
    if not definition.is_function and not arguments(definition):
        return name
    words = []
    for parameter in arguments(definition):
        if parameter.kind == griffe.ParameterKind.var_keyword:
            words.append(f"**{parameter.name}")
            continue
        if parameter.kind == griffe.ParameterKind.keyword_only and "*" not in words:
            words.append("*")
        words.append(parameter.name if parameter.default is None else f"{parameter.name}={parameter.default}")
    return f"{name}({', '.join(words)})"


def _table(heading: str, items: list) -> str:
    rows = [f"| `{item.name}` | {_one_line(item.description)} |" for item in items]
    return "\n".join([f"| {heading} | Meaning |", "|---|---|", *rows])


def _one_line(text: str) -> str:
    return " ".join(text.split()).replace("|", r"\|")


def _entry(heading: str, name: str, definition: griffe.Object) -> list[str]:
    parts = sections(definition)
    paragraphs = [f"{heading} {name}"]
    if (signature := _signature(name, definition)) != name:
        paragraphs.append(f"`{signature}`")
    paragraphs.append(parts.get("text", ""))
    for kind, title in {"parameters": "Argument", "attributes": "Attribute"}.items():
        if parts.get(kind):
            paragraphs.append(_table(title, parts[kind]))
    paragraphs += [f"**Returns:** {_one_line(result.description)}" for result in parts.get("returns", [])]
    paragraphs += [
        f"**Raises `{error.annotation}`:** {_one_line(error.description)}" for error in parts.get("raises", [])
    ]
    if "example" in parts:
        paragraphs.append(f"```pycon\n{parts['example']}\n```")
    return paragraphs


def reference_page() -> str:
    contents = ["| Module | Names |", "|---|---|"]
    paragraphs = []
    for module, definitions in public_names().items():
        links = ", ".join(f"`{name}`" for name in definitions)
        contents.append(f"| [{module}](#{module.replace('.', '')}) | {links} |")
        paragraphs.append(f"## {module}")
        for name, definition in definitions.items():
            paragraphs += _entry("###", name, definition)
            for method in methods(definition):
                paragraphs += _entry("####", f"{name}.{method.name}", method)
    return "\n\n".join([_INTRODUCTION.strip(), "\n".join(contents), *paragraphs]) + "\n"
