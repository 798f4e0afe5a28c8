"""Random rules, as source text. Each holds many cases, so that one compilation tries them all."""

import linecache
import math

import cgt

CONSTANTS = {
    "STEPS": [1, 3, 4],
    "SIZES": {8, 1, 16, -3},
    "PAIRS": ((1, 2), (0, -1)),
    "HOME": 1 << 9,
}

# For each type, its simplest expressions and then the others. A capital in braces is a type:
# Integer, Truth value, Float, List, Cells or Position.
NUMBERS = {
    "I": (
        ["a", "b", "a", "b", "0", "1", "-1", "2", "7", "-5", "63", "HOME", "(1 << 61)"],
        [
            *(
                f"({{I}} {sign} {{I}})"
                for sign in ["+", "-", "*", "//", "%", "&", "|", "^", "<<", ">>", "**"]
            ),
            *("-{I}", "~{I}", "abs({I})", "({T} + {T})", "({I} * {T})", "(-{T} - 0)"),
            *("min({I}, {I})", "max({I}, {I}, {I})", "divmod({I}, {I})[1]", "math.gcd({I}, {I})"),
            *("({I} + 0).bit_count()", "({I} + 0).bit_length()", "math.isqrt({I})", "twice({I})"),
            *("int({F})", "round({F})", "math.floor({F})", "math.ceil({F})", "round({I})"),
            *("({I} if {T} else {I})", "({I} or {I})", "({I} and {I})", "twice({I}, plus={I})"),
            *("STEPS[{I} + 0]", "({I}, {I}, 3)[{I} + 0]", "PAIRS[int({T})][{I} % 2]", "{L}[{I}]"),
            *("sum({L})", "min({L})", "max({L})", "len({L})", "len(set({L}))", "{L}.count({I})"),
            *(
                "sum(k * {I} for k in {L})",
                "[k for k in SIZES][{I} % 4]",
                "len(range({I}, {I}, {I}))",
            ),
        ],
    ),
    "T": (
        ["(a < b)", "(a == 1)"],
        [
            *(f"({{I}} {sign} {{I}})" for sign in ["<", "<=", "==", "!="]),
            *("(not {I})", "bool({L})", "({F} < {I})", "({T} ^ {T})", "({T} > {T})"),
            *("({I} in SIZES)", "({I} not in {L})", "({I} in {{1, 2}})", "(({I}, {I}) in PAIRS)"),
            *("(({I}, {I}) < ({I}, {I}))", "({L} <= {L})", "({I} < {I} < {I})"),
            *("any(k > {I} for k in {L})", "all({L})", "({I} in range({I}, {I}, {I}))"),
        ],
    ),
    "F": (
        ["0.5", "(a / 2)", "(b * 0.1)"],
        [
            *(f"({{F}} {sign} {{I}})" for sign in ["+", "*", "/", "//", "%", "**"]),
            *("({I} / {I})", "math.sqrt({I})", "(abs({I}) ** 0.5)", "float({I})", "-{F}"),
        ],
    ),
    "L": (
        ["[a, b]", "list(STEPS)", "[k for k in range(a % 5)]"],
        [
            *("({L} + {L})", "{L}[{I}:{I}]", "{L}[::-1]", "sorted({L})", "sorted(set({L}))"),
            *("[k - {I} for k in {L} if k < {I}]", "[i * k for i, k in enumerate({L})]"),
            *("[i - k for i, k in zip({L}, STEPS)]", "({L} * ({I} % 3))", "list(halves({I}))"),
        ],
    ),
}
BOARDS = {
    "C": (
        ["s", "t", "s", "t", "at.mine", "at.empty", "at.cells"],
        [
            *(f"({{C}} {sign} {{C}})" for sign in ["&", "|", "^", "-", "+"]),
            *("~{C}", "({C} & -{C})", "({C} & ({C} - 1))", "({C} & ~HOME)", "({C} | {I})"),
            *("at.beside({C})", "at.step({C}, {I}, {I})", "at.ray({C}, {I}, {I}, {C})"),
            *("at.group({C}, {C})", "({C} if {T} else {I})", "({C} or {C})", "{P}.empty"),
            *(
                "max([{C}, {C}])",
                "sorted([{C}, {C}])[0]",
                "sum(c for c in cgt.each({C}) if c > {C})",
            ),
        ],
    ),
    "I": (["0", "1", "-1", "at.side", "2", "-70", "HOME"], ["({C}).bit_count()", "({I} - {I})"]),
    "T": (
        ["(s < t)"],
        [
            *(f"({{C}} {sign} {{{other}}})" for sign in ["<", ">=", "==", "!="] for other in "CI"),
            *("bool({C})", "(not {C})", "({C} - {C} > 0)", "({C} > -1)", "({C} in [{C}, {C}])"),
        ],
    ),
    "P": (
        ["at.blocked(s)", "at.placed(t)"],
        [
            *("{P}.blocked({C})", "{P}.blocked({C})", "{P}.placed({C} & at.cells)"),
            *("{P}.cleared({C})", "{P}.moved(s, {C})", "{P}.placed_for({I}, t)"),
        ],
    ),
}

HELPERS = """
def twice(number, plus=1):
    if plus == 1:
        plus += number
    return 2 * number + plus

def halves(number):
    while number > 0:
        yield number
        number //= 1000
"""


def expression(chance, grammar, kind, depth):
    simple, compound = grammar[kind]
    if depth == 0 or chance.random() < 0.1:
        return chance.choice(simple)

    class Parts(dict):
        def __missing__(self, part):
            return expression(chance, grammar, part, depth - 1)

    return chance.choice(compound).format_map(Parts())


def function_source(chance, cases):
    """A function of `(case, a, b)`, whose one option holds the value of an expression."""
    lines = ["def rule(case, a, b):"]
    for case in range(cases):
        value = expression(chance, NUMBERS, chance.choice("IIT"), 2)
        lines += [f"    if case == {case}:", f"        yield -1, {value}, 0"]
    return "\n".join(lines)


def board_source(chance, cases):
    """A rule whose case is the number of the opponent's pieces."""
    lines = [
        "def rule(at):",
        "    for s in cgt.each(at.empty):",
        "        for t in cgt.each(at.cells & ~s):",
    ]
    for case in range(cases):
        test, result = (expression(chance, BOARDS, kind, 2) for kind in "TP")
        lines += [f"            if at.theirs.bit_count() == {case} and {test}:"]
        lines += [f"                yield {result}"]
    return "\n".join(lines)


def defined(source, **names):
    """The function called `rule` in some source, which can be found again as a notebook's can."""
    source, file = f"{source}\n{HELPERS}", f"<rule {hash(source)}>"
    linecache.cache[file] = len(source), None, source.splitlines(keepends=True), file
    scope = {"__name__": "generated", "cgt": cgt, "math": math} | CONSTANTS | names
    exec(compile(source, file, "exec"), scope)
    return scope["rule"]
