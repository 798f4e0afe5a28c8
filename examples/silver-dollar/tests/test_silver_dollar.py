import subprocess
import sys

import pytest

from cgt.ext.testing import CONTRACTS


@pytest.mark.parametrize("contract", CONTRACTS)
@pytest.mark.parametrize("game", ["silver-dollar", "halving"])
def test_contract(game, contract):
    contract(game)


def test_the_command():
    line = [sys.executable, "-m", "cgt", "gaps", "2,5,7,11"]
    assert subprocess.check_output(line, text=True).split() == ["2", "3"]
