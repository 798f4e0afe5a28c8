"""A Griffe extension that fits our docstrings and decorated games to the API reference."""

import inspect
import re

import griffe

import cgt

EXAMPLE = re.compile(r"(?m)^>>> .*(?:\n.+)*")


class Docstrings(griffe.Extension):
    def on_instance(self, *, obj, **_):
        """Show each run of doctest lines as code."""
        if obj.docstring:
            obj.docstring.value = EXAMPLE.sub(r"```pycon\n\g<0>\n```", obj.docstring.value)

    def on_function_instance(self, *, func, **_):
        """A decorator turns a rule into a game, which is called with other arguments."""
        if func.decorators and func.name in cgt.__all__ and func.parent.is_module:
            public = getattr(cgt, func.name)
            if not inspect.isfunction(public):
                _self, *parameters = inspect.signature(public.__init__).parameters.values()
                func.parameters = griffe.Parameters(*map(_parameter, parameters))
                func.returns = None


def _parameter(parameter):
    default = None if parameter.default is parameter.empty else repr(parameter.default)
    kind = griffe.ParameterKind(parameter.kind.description)
    return griffe.Parameter(parameter.name, kind=kind, default=default)
