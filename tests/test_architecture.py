"""Which package may know which."""

import ast
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
LAYERS = ["simcore", "analysis", "reports", "cli"]


def imports(folder):
    for path in folder.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.Import):
                yield from ((path, alias.name) for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                yield path, node.module


@pytest.mark.parametrize("layer", LAYERS[:-1])
def test_imports_point_one_way(layer):
    above = LAYERS[LAYERS.index(layer) + 1 :]
    assert [found for found in imports(ROOT / layer) if found[1].split(".")[0] in above] == []


@pytest.mark.parametrize(
    "kernel", [ROOT / "simcore" / "kernel", *ROOT.glob("simcore/*/kernel")], ids=lambda path: path.parent.name
)
def test_a_kernel_is_built_only_from_the_files_that_key_its_cache(kernel):
    own = ".".join(kernel.relative_to(ROOT).parts)
    ours = [module for _, module in imports(kernel) if module.split(".")[0] in LAYERS]
    assert ours
    assert [module for module in ours if not module.startswith((own, "simcore.kernel"))] == []


@pytest.mark.parametrize("rules", list(ROOT.glob("simcore/*/kernel/rules")), ids=lambda path: path.parent.name)
def test_the_rules_never_call_a_policy(rules):
    assert [found for found in imports(rules) if ".policies" in found[1]] == []
