"""Imports within these packages run one way, those inside functions too."""

import grimp
import networkx
import pytest


@pytest.fixture(scope="module")
def graph():
    return grimp.build_graph("cgt", exclude_type_checking_imports=True, cache_dir=None)


@pytest.mark.parametrize("package", ["cgt.values", "cgt.rulesets", "cgt.solving"])
def test_no_module_imports_itself_by_way_of_others(graph, package):
    modules = {package, *graph.find_descendants(package)}
    imports = networkx.DiGraph(
        (module, imported)
        for module in modules
        for imported in graph.find_modules_directly_imported_by(module) & modules
    )
    assert imports.number_of_edges() > 0
    assert next(networkx.simple_cycles(imports), None) is None


def test_imports_inside_functions_are_seen(graph):
    assert graph.direct_import_exists(importer="cgt.values", imported="cgt.values.parsing")
