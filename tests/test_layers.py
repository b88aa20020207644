"""Imports run one way, in the order of the table in docs/architecture.md."""

import ast
import re
from pathlib import Path

import spinglass

PACKAGE = Path(spinglass.__file__).parent
PAGE = (Path(__file__).parents[1] / "docs" / "architecture.md").read_text(encoding="utf-8")
ROWS = re.findall(r"^\| (`.+?) \|", PAGE.partition("## Layers")[2].partition("\n## ")[0], re.MULTILINE)
LAYER = {name: number for number, row in enumerate(ROWS) for name in re.findall(r"`(\w+)`", row)}
# The package's front door and its entry points stand above every layer.
SOURCES = [
    path for path in PACKAGE.rglob("*.py") if path != PACKAGE / "__init__.py" and path.stem != "__main__"
]


def home_of(path):
    return path.relative_to(PACKAGE).parts[0].removesuffix(".py")


def imported_by(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import | ast.ImportFrom):
            prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            names = (f"{prefix}{alias.name}.".split(".") for alias in node.names)
            yield from (name[1] for name in names if name[0] == "spinglass")


def test_the_table_lists_every_module():
    assert set(LAYER) == set(map(home_of, SOURCES))


def test_a_module_imports_only_from_the_layers_before_its_own():
    backwards = [
        f"{path.relative_to(PACKAGE)} imports {name or 'spinglass'}"
        for path in SOURCES
        for name in imported_by(path)
        if name != home_of(path) and LAYER.get(name, len(ROWS)) >= LAYER[home_of(path)]
    ]
    assert backwards == []
