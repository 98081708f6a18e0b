"""Which module may know which."""

import ast
import re
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

from simcore.games import BUILT_IN

ROOT = Path(__file__).parents[1]
LAYERS = ["simcore", "analysis", "reports", "cli"]
FILES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
    for layer in LAYERS
    for path in (ROOT / layer).rglob("*.py")
}


def imports(module):
    """Of our own modules, inside functions and for type checking too. A package counts only if it defines the name."""
    for node in ast.walk(ast.parse(FILES[module].read_text())):
        if isinstance(node, ast.ImportFrom):
            found = (whole if (whole := f"{node.module}.{each.name}") in FILES else node.module for each in node.names)
            yield from (name for name in found if name in FILES)
        elif isinstance(node, ast.Import):
            yield from (each.name for each in node.names if each.name in FILES)


GRAPH = {module: set(imports(module)) for module in FILES}


def test_imports_point_one_way():
    rank = {module: LAYERS.index(module.split(".")[0]) for module in FILES}
    assert [(module, other) for module in GRAPH for other in GRAPH[module] if rank[other] > rank[module]] == []


def test_there_is_no_import_circle():
    assert len(list(TopologicalSorter(GRAPH).static_order())) == len(FILES)


@pytest.mark.parametrize("game", BUILT_IN)
def test_no_file_outside_a_games_folders_names_it(game):
    sources = (path for layer in LAYERS for path in (ROOT / layer).rglob("*.*") if path.suffix != ".pyc")
    outside = [path for path in sources if f"games/{game}/" not in path.as_posix()]
    assert len(outside) > 100
    assert [path for path in outside if game in f"{path.relative_to(ROOT)}{path.read_text()}".lower()] == []


@pytest.mark.parametrize("game", BUILT_IN)
def test_the_rules_neither_call_a_bot_nor_keep_its_notes(game):
    rules = [module for module in FILES if module.startswith(f"simcore.games.{game}.rules.")]
    assert len(rules) > 10
    assert [module for module in rules if any(".bots" in other for other in GRAPH[module])] == []
    assert [module for module in rules if re.search(r"\.(notes|stance|summary|plan)\b", code_of(module))] == []


def code_of(module):
    return re.sub(r"(?m)^from .*", "", FILES[module].read_text())
