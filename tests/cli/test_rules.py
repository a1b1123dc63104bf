import re
from itertools import groupby

import pytest

from plangraph import cli


@pytest.mark.parametrize(("output", "family"), [("text", r"^\S+ +(\S+)"), ("markdown", r"^## Family `(.*)`")])
def test_the_rules_of_a_family_stand_together(output, family, capsys):
    assert cli.run(["rules", "--output", output]) == 0
    runs = [name for name, _ in groupby(re.findall(family, capsys.readouterr().out, re.MULTILINE))]
    assert "reading" in runs and runs == list(dict.fromkeys(runs))
