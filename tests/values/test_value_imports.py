"""Imports among the modules of values run one way, those inside functions too."""

import grimp
import networkx


def test_no_module_of_values_imports_itself_by_way_of_others():
    graph = grimp.build_graph("cgt", exclude_type_checking_imports=True, cache_dir=None)
    modules = {"cgt.values", *graph.find_descendants("cgt.values")}
    imports = networkx.DiGraph(
        (module, imported)
        for module in modules
        for imported in graph.find_modules_directly_imported_by(module) & modules
    )
    assert imports.has_edge("cgt.values", "cgt.values.parsing")  # which is inside a function
    assert next(networkx.simple_cycles(imports), None) is None
