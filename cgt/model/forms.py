"""The forms that a game's arguments may take, such as ROWS COLUMNS or PICTURE."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from cgt.model.settings import Setting

Form = Sequence[Setting]

_PLAINEST = Setting("argument")


def usage(forms: Sequence[Form]) -> str:
    """The forms as a usage line has them.

    >>> a, b = Setting("a"), Setting("b", optional=True, many=True)
    >>> usage([(a, b)]), usage([(), (a, a), (Setting("picture"),)])
    ('A [B ...]', '[A A | PICTURE]')
    """
    written = [_written(form) for form in forms if form]
    if written and any(takes(form, 0) for form in forms):
        return f"[{' | '.join(written)}]"
    return " | ".join(written)


def _written(form: Form) -> str:
    first, *rest = form
    text = first.placeholder + (" ..." if first.many else "")
    if not rest:
        return text
    return f"{text} [{_written(rest)}]" if rest[0].optional else f"{text} {_written(rest)}"


def takes(form: Form, number: int) -> bool:
    """Whether a form can hold this many arguments."""
    if number < len(form):
        return form[number].optional
    return number == len(form) or (bool(form) and form[-1].many)


def converted(
    forms: Sequence[Form], given: Sequence[Any], convert: Callable[[Setting, Any], Any]
) -> list[Any]:
    """The arguments, each converted by its setting in the first form that accepts them all.

    Arguments past the end of a form get the plainest setting. If no form accepts them, the first
    form's error is raised.
    """
    errors: list[Exception] = []
    for form in forms:
        rest = form[-1] if form and form[-1].many else _PLAINEST
        settings = [*form, *[rest] * len(given)]
        try:
            return [convert(*pair) for pair in zip(settings, given, strict=False)]
        except (ValueError, TypeError, LookupError) as error:
            errors.append(error)
    raise errors[0]
