"""Putting comprehensions and inner functions in the place of their calls. This loads Numba.

Numba's own pass ignores keywords and misplaces defaults. Afterwards it deletes code that looks
unused, though that code may raise an exception or change a list through another name.
"""

from __future__ import annotations

from typing import Any

from numba.core import inline_closurecall, ir, ir_utils, postproc

from cgt.engine.declining import Unsupported


def is_expression(value: Any, operation: str) -> bool:
    """Whether a piece of Numba's IR is an expression of this kind."""
    return isinstance(value, ir.Expr) and value.op == operation


def inline_inner_functions(function: Any) -> None:
    """Change the Numba IR of a function, so that it calls no function that it defines."""
    waiting, changed = list(function.blocks.items()), False
    while waiting:
        _, block = waiting.pop()
        changed |= _inline_first_call(function, block, waiting)
    if changed:
        for label in ir_utils.compute_cfg_from_blocks(function.blocks).dead_nodes():
            del function.blocks[label]
        ir_utils.remove_dels(function.blocks)
        ir_utils.merge_adjacent_blocks(function.blocks)
        _drop_unused_definitions(function)
        function.blocks = ir_utils.rename_labels(function.blocks)
    for step in _assignments(function):
        if is_expression(step.value, "make_function"):
            raise _unsupported("an inner function can only be called.", step)
    postproc.PostProcessor(function).run()
    ir_utils.fixup_var_define_in_scope(function.blocks)


def _inline_first_call(function: Any, block: Any, waiting: list[Any]) -> bool:
    for index, step in enumerate(block.body):
        if not (isinstance(step, ir.Assign) and is_expression(step.value, "call")):
            continue
        call = step.value
        callee = ir_utils.guard(ir_utils.get_definition, function, call.func)
        if not is_expression(callee, "make_function"):
            continue
        if call.kws or call.vararg or callee.defaults or len(call.args) != callee.code.co_argcount:
            raise _unsupported("an inner function takes no keywords and no defaults.", step)
        inline_closurecall.inline_closure_call(
            function,
            function.func_id.func.__globals__,
            block,
            index,
            callee,
            work_list=waiting,
            callee_validator=inline_closurecall.callee_ir_validator,
        )
        return True
    return False


def _drop_unused_definitions(function: Any) -> None:
    """Remove the functions that are no longer called, and the values that only they needed."""
    while True:
        used = {
            variable.name
            for block in function.blocks.values()
            for step in block.body
            for variable in variables_read(step)
        }
        unused = {
            id(step)
            for step in _assignments(function)
            if step.target.name not in used and _does_nothing(step.value)
        }
        if not unused:
            break
        for block in function.blocks.values():
            block.body = [step for step in block.body if id(step) not in unused]
    function._definitions = ir_utils.build_definitions(function.blocks)


def variables_read(step: Any) -> list[Any]:
    """The variables that a statement reads."""
    if not isinstance(step, ir.Assign):
        return list(step.list_vars())
    if isinstance(step.value, ir.Var):
        return [step.value]
    return list(step.value.list_vars()) if isinstance(step.value, ir.Inst) else []


def _does_nothing(value: Any) -> bool:
    is_built = is_expression(value, "make_function") or is_expression(value, "build_tuple")
    return is_built or isinstance(value, ir.Var | ir.Const)


def _assignments(function: Any) -> list[Any]:
    return [step for block in function.blocks.values() for step in block.find_insts(ir.Assign)]


def _unsupported(cause: str, step: Any) -> Unsupported:
    return Unsupported(cause, step.loc.line, step.loc.filename)
