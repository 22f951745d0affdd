"""Binds the template, styles, scripts, figures and data into one HTML file."""

import base64
import hashlib
import re
from collections.abc import Mapping
from pathlib import Path

from jinja2 import Environment, FunctionLoader, StrictUndefined

from suture import __version__
from suture.core.files import StrPath, write_pieces, write_text
from suture.evaluation.figures import draw_figures
from suture.ontology.titles import titles
from suture.review.blocks import pack
from suture.review.content import Content, TaskFiles
from suture.review.queue import REASONS, TO_REVIEW
from suture.review.tables import read_result

TEMPLATE = "report.html"
STYLES = ("theme.css", "layout.css", "review.css")
# The modules become one script, so each follows those that it imports.
SCRIPTS = (
    "dom.js",
    "data.js",
    "search.js",
    "store.js",
    "rows.js",
    "ledger.js",
    "session.js",
    "lineage.js",
    "export.js",
    "list.js",
    "cards.js",
    "partners.js",
    "panel.js",
    "branches.js",
    "split.js",
    "bulk.js",
    "review.js",
    "unmatched.js",
    "table.js",
    "results.js",
    "app.js",
)
IMPORT = re.compile(r"^import \{[^}]*\} from .*\n", re.MULTILINE)


def write_report(
    path: StrPath,
    tasks: Mapping[str, TaskFiles],
    evaluation: Mapping[str, StrPath],
    figures: Mapping[str, Mapping[str, StrPath]],
    packed: Mapping[str, str] = frozendict(),
) -> None:
    """Write the page, and each plot to `figures[task][plot]` too.

    `evaluation` holds the paths of the evaluation's tables, or none if no task has a reference.
    """
    content = Content(tasks, packed)
    names = titles(content.inputs)
    tables = {name: read_result(table) for name, table in evaluation.items()}
    plots = {name: draw_figures(tables, name) for name in tasks if "reference" in tasks[name]}
    for task, paths in figures.items():
        for plot, figure in paths.items():
            write_text(figure, plots[task][plot])
    index = {"tasks": content.tasks, "titles": names, "reasons": REASONS, "to_review": TO_REVIEW}
    script = IMPORT.sub("", "\n".join(map(_source, SCRIPTS)))
    environment = Environment(
        loader=FunctionLoader(_source),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        # A template is rendered once, so optimising it takes longer than it saves.
        optimized=False,
    )
    environment.filters["thousands"] = "{:,}".format
    page = environment.get_template(TEMPLATE).generate(
        version=__version__,
        tasks=content.tasks,
        inputs=content.inputs,
        titles=names,
        evaluation=tables,
        plots=plots,
        blocks={"index": pack(index)} | content.blocks,
        style="\n".join(map(_source, STYLES)),
        script=script,
        script_digest=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )
    write_pieces(path, page)


def _source(name: str) -> str:
    return Path(__file__).with_name(name).read_text(encoding="utf-8")
