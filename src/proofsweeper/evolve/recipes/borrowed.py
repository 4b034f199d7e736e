"""The built-in mechanics of RuleSweeper that differ from those of the same name here."""

from proofsweeper.evolve.recipes.writing import Recipe, write_class


def _chain_reaction() -> str:
    summary = "A mine that is hit sets off the mines next to it, even if flagged, and they theirs."
    body = """
        def on_post_action(self, board, game, action):
            opened = action["newly_revealed"] if action["hit_mine"] else []
            blast = [(r, c) for r, c in opened if board.grid[r][c].is_mine]
            for mine in blast:
                for r, c in board.neighbors(*mine):
                    square = board.grid[r][c]
                    if square.is_mine and not square.is_revealed and game.player.is_alive():
                        board.reveal_mine(r, c)
                        game.player.take_damage()
                        opened.append((r, c))
                        blast.append((r, c))

        def constraints(self, sight, step):
            if not sight.exploded.isdisjoint(step.clicks):
                for mine in sight.exploded.intersection(step.opened):
                    around = sight.rules.grid.neighbors[mine]
                    yield Constraint.exactly([c for c in around if c not in sight.labels], 0)
    """
    return write_class("ChainReactionThroughFlags", "MineBehavior", summary, body)


def _flag_all_mines() -> str:
    body = """
        needs_flags = True

        def evaluate(self, board, game, action):
            squares = [square for row in board.grid for square in row]
            return "won" if all(s.is_flagged == s.is_mine for s in squares) else None
    """
    summary = "Flag every mine, and nothing else. Once one has exploded, that cannot be done."
    return write_class("FlagAllUnexploded", "WinCondition", summary, body)


def _survival() -> str:
    body = """
        def evaluate(self, board, game, action):
            return "won" if game.player.moves >= 20 else None

        def constraints(self, sight, step):
            return []
    """
    summary = "Make 20 moves that hit no mine. A flag is a move too."
    return write_class("TwentyMoves", "WinCondition", summary, body)


RECIPES = {
    "chain-reaction": Recipe("mine_behavior", _chain_reaction, None),
    "flag-all-mines": Recipe("win", _flag_all_mines, None),
    "survival": Recipe("win", _survival, None),
}
