"""Fits the network of `pictures/glyphs.py`."""

import math
import random
from itertools import pairwise

import numpy as np

from proofsweeper.pictures import glyphs
from tools.fit_reader.glyph_cells import sample
from tools.fit_reader.training import write

SAMPLES, HELD_OUT = 400_000, 4_000
HIDDEN = (192, 96)
EPOCHS, BATCH, RATE, DECAY, NOISE = 60, 256, 3e-3, 0.05, 0.06
DRAWN = glyphs.KINDS + "1FFF***~"
"""The kinds with most variety are drawn more often."""


def examples():
    chance = random.Random(0)
    inputs, answers = [], []
    while len(inputs) < SAMPLES:
        if glyph := sample(kind := chance.choice(DRAWN), chance):
            inputs.append(np.float32(glyphs.features(glyph)))
            answers.append(glyphs.KINDS.index(kind))
    return np.array(inputs), np.array(answers)


def forward(layers, inputs):
    """What each layer took in, and the last one's sums."""
    taken = []
    for weights in layers:
        taken.append(np.hstack([inputs, np.ones((len(inputs), 1), np.float32)]))
        sums = taken[-1] @ weights
        inputs = np.maximum(sums, 0)
    return taken, sums


def gradients(layers, inputs, answers):
    """Of the cross-entropy."""
    taken, sums = forward(layers, inputs)
    error = np.exp(sums - sums.max(1, keepdims=True))
    error /= error.sum(1, keepdims=True)
    error[np.arange(len(answers)), answers] -= 1
    found = []
    for weights, before in zip(layers[::-1], taken[::-1], strict=True):
        found.append(before.T @ error / len(answers))
        error = (error @ weights.T * (before > 0))[:, :-1]
    return found[::-1]


def train(inputs, answers):
    """With AdamW, at a rate that falls along a cosine."""
    chance = np.random.default_rng(0)
    sizes = pairwise([inputs.shape[1], *HIDDEN, len(glyphs.KINDS)])
    layers = [np.float32(chance.normal(0, math.sqrt(2 / a), (a + 1, b))) for a, b in sizes]
    speeds, scales = ([np.zeros_like(weights) for weights in layers] for _ in range(2))
    steps = EPOCHS * len(inputs) // BATCH
    for step in range(steps):
        batch = chance.integers(len(inputs), size=BATCH)
        noisy = inputs[batch] + NOISE * chance.standard_normal(inputs[batch].shape, np.float32)
        rate = RATE * min(1, step / 200) * (1 + math.cos(math.pi * step / steps)) / 2
        slopes = gradients(layers, noisy, answers[batch])
        for weights, slope, speed, scale in zip(layers, slopes, speeds, scales, strict=True):
            speed += 0.1 * (slope - speed)
            scale += 0.01 * (slope**2 - scale)
            weights -= rate * (speed / (np.sqrt(scale) + 1e-8) + DECAY * weights)
    return layers


def fit():
    inputs, answers = examples()
    layers = train(inputs[HELD_OUT:], answers[HELD_OUT:])
    _, sums = forward(layers, inputs[:HELD_OUT])
    print(f"{np.mean(sums.argmax(1) == answers[:HELD_OUT]):.1%} of held-out glyphs are right")
    write("glyphs", {"layers": [weights.T for weights in layers]})
