"""The reader's networks run on huge integers. They must give what plain arithmetic does."""

import json
import random
from importlib.resources import files

import numpy as np
import pytest
from drawn_boards import draw_board
from numpy.lib.stride_tricks import sliding_window_view

from proofsweeper import Cell
from proofsweeper.pictures import faces
from proofsweeper.pictures.lattice import Axis, Lattice
from proofsweeper.pictures.networks import WEIGHT_UNIT, Layer
from proofsweeper.pictures.pixels import Pixels


def plainly(units, values):
    weights = np.array(units) / WEIGHT_UNIT
    return values @ weights[:, :-1].T + weights[:, -1]


@pytest.mark.parametrize(("inputs", "units"), [(1, 1), (3, 40), (200, 7)])
def test_a_layer_gives_each_units_weighted_sum(inputs, units):
    chance = np.random.default_rng(inputs)
    weights = chance.integers(-900, 900, (units, inputs + 1)).tolist()
    values = chance.integers(-20_000, 20_000, inputs) / 1024 * (chance.random(inputs) < 0.8)
    assert Layer(weights)(values.tolist()) == plainly(weights, values).tolist()


def test_sums_that_are_far_too_large_raise_nothing():
    assert len(Layer([[900, 0], [-900, 0]])([1e9])) == 2


@pytest.mark.parametrize("symbol", "#03F*")
def test_an_impression_is_what_plain_convolutions_give(symbol):
    image = draw_board([symbol], random.Random(symbol).choice(["classic", "faint"])).resize(
        (32, 32)
    )
    pixels = Pixels.from_rgb(32, 32, image.tobytes())
    face = faces.face_of(pixels, Lattice(Axis(0, 32, 1), Axis(0, 32, 1)), Cell(0, 0))
    parts = json.loads((files("proofsweeper.pictures") / "weights" / "faces.json").read_text())

    values = np.array(image, float) - np.mean(image, (0, 1))
    values /= faces.LEAST_SPREAD + np.sqrt(np.mean(values**2))
    for units, side in zip(parts["windows"], faces.WINDOWS, strict=True):
        windows = sliding_window_view(values, (side, side, values.shape[2]))[::2, ::2]
        values = plainly(units, windows.reshape(*windows.shape[:2], -1)).clip(0)
    scores = plainly(parts["head"][1], plainly(parts["head"][0], values.ravel()).clip(0))
    odds = np.split(np.exp(scores), np.cumsum(faces.HEADS[:-1]))
    expected = 10 * np.log1p(1e4 * np.hstack([own / own.sum() for own in odds]))
    assert faces.impression(face) == pytest.approx(expected.tolist(), abs=1)
