import pickle

import pytest

from proofsweeper.cli.advice import ADVICE
from proofsweeper.errors import BadInput, Note, Remedy, with_advice


def test_a_remedy_outlives_wrapping_and_pickling():
    with pytest.raises(BadInput) as caught:
        raise BadInput("a.mine: no total") from BadInput("no total", Remedy.GIVE_MINE_TOTAL)
    copy = pickle.loads(pickle.dumps(caught.value))
    assert with_advice(copy, ADVICE) == "a.mine: no total; give the mine total with --mines"


def test_a_front_end_with_no_words_for_a_remedy_gives_the_cause_alone():
    assert with_advice(Note("assuming 10 mines", Remedy.GIVE_MINE_TOTAL), {}) == "assuming 10 mines"


def test_the_command_line_has_words_for_every_remedy():
    assert set(ADVICE) == set(Remedy)
