import pytest

from proofsweeper import Game, IllegalMove, Move, Rules, TextEnv, analyze
from proofsweeper.game.presets import PRESETS


def test_it_plays_the_seeds_game_from_replies_in_any_form():
    env, game = TextEnv(size="6x6", mines=4), Game(Rules(6, 6, 4), seed=3)
    text, info = env.reset(seed=3)
    assert "by these rules" in text
    rewards, ended = [], False
    while not ended:
        game.apply(move := Move.reveal(analyze(game.view()).best))
        reply = [{"role": "assistant", "content": rf"<think>A1?</think>\boxed{{{move.cell}}}"}]
        text, reward, ended, cut, info = env.step(reply)
        rewards.append(reward)
        assert (env.view, info["move"], cut) == (game.view(), str(move), False)
    assert (rewards[-1], any(rewards[:-1]), info["score"]) == (1, False, 1)
    assert text.endswith("You have won.")
    with pytest.raises(IllegalMove, match="call reset"):
        env.step("reveal A1")


def test_stalling_never_pays_and_comes_to_an_end():
    env = TextEnv(size="6x6", mines=8, reward="proved", move_limit=8)
    env.reset(seed=0)
    assert env.step("reveal A1")[1] == 1
    board = env.view
    for reply, cause in [("hello", "no move"), ("A1", "already open"), ("reveal B5 C5", "several")]:
        text, reward, _, _, info = env.step(reply)
        assert (reward, info["legal"], env.view) == (-1, False, board)
        assert cause in text.splitlines()[0]
    steps = [env.step(reply) for reply in ("flag F6", "unflag F6", "chord A1", "")]
    assert [step[1:4] for step in steps] == [(-1, False, False)] * 3 + [(-1, False, True)]


def test_a_seed_fixes_the_games_that_follow_it():
    def seeds():
        env = TextEnv()
        return [env.reset(seed=5)[1]["seed"], env.reset()[1]["seed"], env.reset()[1]["seed"]]

    assert seeds() == seeds()
    assert len(set(seeds())) == 3


@pytest.mark.parametrize("name", PRESETS)
def test_a_first_click_is_proved_under_any_rules(name):
    env = TextEnv(name, reward="proved")
    env.reset(seed=0)
    text, reward, *_ = env.step("reveal C3")
    assert (text.splitlines()[0], reward) == ("You played reveal C3.", 1)
