"""Write the reference pages from the commands' own help and the classes' own docstrings."""

import inspect
import re
import textwrap
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import Any

import typer

import ecomdemand
from ecomdemand.cli.main import app

OUTPUT_DIRECTORY = Path(__file__).resolve().parent.parent / "nbs" / "reference"
WARNING = "<!-- Written by .ci/reference.py from the code. Do not edit. -->"


def format_help(text: str) -> str:
    """Convert help text to Markdown: options are set as code, and no other character is markup."""
    pieces = re.split(r"(--[a-z][a-z-]*)", " ".join(text.split()))
    return "".join(f"`{piece}`" if index % 2 else re.sub(r"([*_|<$'\"\[])", r"\\\1", piece)
                   for index, piece in enumerate(pieces))


def list_commands(group: Any, name: str = "ecomdemand") -> Iterator[tuple[str, Any]]:
    for word, command in group.commands.items():
        if hasattr(command, "commands"):
            yield from list_commands(command, f"{name} {word}")
        elif not command.hidden:
            yield f"{name} {word}", command


def format_argument(argument: Any) -> str:
    return (argument.metavar or argument.name.upper()) + "..." * (argument.nargs == -1)


def format_row(parameter: Any) -> str:
    if parameter.param_type_name == "argument":
        usage = f"`{format_argument(parameter)}`"
    else:
        values = [] if parameter.is_flag else (parameter.metavar or parameter.type.name.upper()).split("|")
        usage = " or ".join(f"`{words}`" for words in [" ".join([parameter.opts[0], *values[:1]]), *values[1:]])
    has_default = parameter.default not in (None, "") and parameter.default is not False
    note = " Required." if parameter.required else f" Default: `{parameter.default}`." if has_default else ""
    return f"| {usage} | {format_help(parameter.help or '')}{note} |"


def build_command_page() -> Iterator[str]:
    yield "---\ntitle: Commands\ndescription: Every command and option, as `--help` gives them.\n---"
    yield WARNING
    yield ("Tables go to standard output as CSV unless `--out` names a file; [Output columns](outputs.ipynb) says what "
           "they hold. Progress and the summary go to standard error. Bad input ends with status 2 and one message. "
           "`ecomdemand --version` prints the version.")
    first_commands: dict[str, str] = {}
    for name, command in list_commands(typer.main.get_command(app)):
        parameters = [parameter for parameter in command.params if not parameter.hidden]
        arguments = [format_argument(p) for p in parameters if p.param_type_name == "argument"]
        yield f"## {name}\n\n```\n{' '.join([name, *arguments])} [OPTIONS]\n```"
        yield from map(format_help, (command.help or "").split("\n\n"))
        panels = list(dict.fromkeys(["", *(p.rich_help_panel or "" for p in parameters)]))
        parameters.sort(key=lambda p: panels.index(p.rich_help_panel or ""))
        for panel, members in groupby(parameters, lambda p: p.rich_help_panel):
            header = f"| {panel or 'Argument or option'} | Meaning |"
            table = "\n".join([header, "|---|------|", *map(format_row, members)])
            first = first_commands.setdefault(table, name)
            yield table if first == name else f"**{panel}:** as for [`{first}`](#{first.replace(' ', '-')})."


def format_docstring(docstring: str) -> Iterator[str]:
    """Convert a numpydoc docstring to Markdown, with a table for each section that lists names."""
    introduction, *sections = re.split(r"(?m)^(\w[\w ]*)\n-{3,}\n", docstring)
    yield re.sub(r"(?<!\n)\n(?![\n -])", " ", introduction.strip())
    for title, body in zip(sections[::2], sections[1::2], strict=True):
        if title not in ("Parameters", "Attributes", "Returns", "Raises"):
            yield f"**{title}**"
            yield f"```python\n{body.strip()}\n```" if ">>>" in body else textwrap.dedent(body).strip()
            continue
        rows = [f"| {title} | Type | Meaning |", "|---|---|------|"]
        for signature, description in re.findall(r"(?m)^(\S.*)((?:\n(?: .*)?$)*)", body):
            name, _, kind = signature.partition(" : ")
            cells = [", ".join(f"`{part}`" for part in name.split(", ")), kind, " ".join(description.split())]
            rows.append("| " + " | ".join(cell.replace("|", r"\|") for cell in cells) + " |")
        yield "\n".join(rows)


def format_entry(name: str, member: Any) -> Iterator[str]:
    """Format a signature, without its annotations, and a docstring."""
    if callable(member) and not (inspect.isclass(member) and issubclass(member, Exception)):
        parameters = [p.replace(annotation=p.empty) for p in inspect.signature(member).parameters.values()]
        name += str(inspect.Signature([p for p in parameters if p.name != "self"]))
    yield "```python\n" + textwrap.fill(name, 100, subsequent_indent="    ") + "\n```"
    yield from format_docstring(inspect.getdoc(member) or "")


def build_python_page() -> Iterator[str]:
    yield "---\ntitle: Python\ndescription: Everything that `import ecomdemand` offers, as `help()` gives it.\n---"
    yield WARNING
    names = [name for name in dir(ecomdemand) if not name.startswith("_")]
    first = ("Forecaster", "reorder", "plan", "review", "backtest", "DeliveryForecaster", "VisitorModel")
    for name in dict.fromkeys([*(name for name in first if name in names), *names]):
        member = getattr(ecomdemand, name)
        source = member.__module__.removeprefix("ecomdemand.").replace(".", "/")
        yield f"## {name}"
        yield from format_entry(name, member)
        for attribute in vars(member) if inspect.isclass(member) else ():
            method = None if attribute.startswith("_") else getattr(member, attribute)
            if inspect.isroutine(method) and method.__doc__ and method.__module__.startswith("ecomdemand"):
                yield from format_entry(f"{name}.{attribute}", method)
        yield f"[Source and examples](../{source}.ipynb)"


if __name__ == "__main__":
    for page, blocks in {"commands.md": build_command_page(), "python.md": build_python_page()}.items():
        (OUTPUT_DIRECTORY / page).write_text("\n\n".join(blocks) + "\n", encoding="utf-8", newline="\n")
