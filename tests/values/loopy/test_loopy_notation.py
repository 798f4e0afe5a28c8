import subprocess
import sys

import pytest

from cgt.base.errors import InputError, TooLarge
from cgt.values import value
from cgt.values.loopy import LoopyValue, looks_loopy, printing

# Each follows from the definitions of the names.
PRINTED = {
    "{pass|}": "on",
    "-on": "off",
    "on + off": "dud",
    "on + on + 7": "on",
    "{pass|pass}": "dud",
    "loop{0|loop}": "over",
    "-over": "under",
    "over + over + *": "over",
    "over - over": "over & under",
    "over - 1/2": "-1/2over",
    "-(2over)": "-2under",
    "upon": "^[on]",
    "upon + * + 3": "3^[on]*",
    "-upon": "v[on]",
    "{0|*-upon}": "^<on>",
    "−2↓<on>∗": "-2v<on>*",
    "{0||0|off}": "Tiny(on)",
    "{over|0||0} + 1": "1Miny(over)",
    "{over|under}": "+-over",
    "{0|*,pass}": "{0|*,pass}",
    "{on|{0|-1}}": "{on||0|-1}",
    "b{0||||0|||b|*||*}": "a{0||||0|||a|*||*}",
    "(1 & 0) + (1 & 0)": "2 & 0",
    "dud & dud": "dud",
    "x := {0|pass}; {x|-x}": "+-over",
    "h1 := {0|h2}; h2 := {0|h1}; h1": "over",
    '"ON"': "on",
    "∞(1,0) + *2": "inf(2,3)",
    "inf() + inf(0)": "inf()",
    "{pass|1000000000000}": "1000000000000under",
    "{-1000000000000|pass}": "-1000000000000over",
    "on + *100000": "on",
    "1000000000000under": "1000000000000under",
}


@pytest.mark.parametrize(("text", "printed"), PRINTED.items())
def test_reading_and_printing(text, printed):
    assert looks_loopy(text)
    assert str(LoopyValue(text)) == printed
    assert LoopyValue(printed) == LoopyValue(text)


@pytest.mark.parametrize(
    "text",
    ["-1^*", "-^*", "1½", "-.5", "+-(1,*)", "2+-1", "{3||2|1}", "-1Tiny(2)", "g1 := *; {g1|}"],
)
def test_short_values_read_as_they_do_alone(text):
    assert not looks_loopy(text)
    assert LoopyValue(text) is value(text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "expected a value"),
        ("pass", "whole option"),
        ("{1|0+pass}", "whole option"),
        ("+-(pass)", "whole option"),
        ("{(pass)|}", "whole option"),
        ("a{0|a+1}", "label"),
        ("a{0|-a}", "label"),
        ("{a{0|a}|a}", "neither a value nor a label"),
        ("on{0|on}", "between them"),
        ("on := 1; on", "meaning already"),
        ("{0|h1}", "h1 is not defined"),
        ("0 & 1", "at least"),
        ("1 & 0 & 0", "does not belong"),
        ("{on|0|off}", "which bar"),
        ("{on", "expected }"),
        ("{on}", "needs a bar"),
        ("2*on", "between them"),
        ("over*2", "does not multiply"),
        ("1/3over", "power of two"),
        ("{inf(0)|}", "nimbers"),
        ("inf(*)", "whole numbers"),
        ("inf", "bracket"),
    ],
)
def test_errors_name_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        LoopyValue(text)


@pytest.mark.parametrize(
    "text",
    ["(" * 10_002 + "on", "{on" + "|" * 51 + "}", "9" * 100_001 + "over"],
    ids=["nesting", "bars", "digits"],
)
def test_limits(text):
    with pytest.raises(TooLarge):
        LoopyValue(text)


def test_deep_forms_overflow_no_stack():
    deep = LoopyValue("{0|" * 1200 + "upon" + "}" * 1200)
    assert str(deep).startswith("(h1 := ")
    assert LoopyValue(str(deep)) == deep
    assert -LoopyValue(str(-deep)) == deep


def test_forms_with_cycles_can_be_written_by_naming_their_parts(monkeypatch):
    g = LoopyValue("a{0||||0|||a|*||*} & off")
    monkeypatch.setattr(printing, "MAX_INLINE_LENGTH", 5)
    assert ":=" in str(g)
    assert LoopyValue(str(g)) == g


@pytest.mark.parametrize("text", ["{^[3]|*,pass}", "on & 1v<2>"])
def test_the_notation_of_cgsuite(text):
    g = LoopyValue(text)
    assert format(g, "cgsuite") == text
    assert LoopyValue(str(g)) == g


def test_a_value_prints_the_same_however_it_was_first_made():
    options = ["{0|^<on>*}", "{0|^<on>}"]
    printed = set()
    for order in (options, options[::-1]):
        text = f"+-({','.join(order)})"
        program = f"import cgt; print(format(cgt.value({text!r}), 'cgsuite'))"
        printed.add(subprocess.check_output([sys.executable, "-c", program], text=True).strip())
    assert len(printed) == 1
    assert printed <= {f"+-{{{a},{b}}}" for a, b in (options, options[::-1])}
