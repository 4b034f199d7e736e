"""How each remedy is carried out at the command line."""

from proofsweeper.errors import Remedy

ADVICE = {
    Remedy.GIVE_MINE_TOTAL: "give the mine total with --mines",
    Remedy.NAME_SYMBOLS: "--closed, --zero and --no-clue each name a SYMBOL of that meaning",
    Remedy.NAME_RULES: "give the same rule options as that game had",
    Remedy.SAY_CROPPED: "if it does, give --cropped",
    Remedy.CHECK_READING: "to mend a cell, save the board as text, edit it and analyze that",
    Remedy.NAME_LOOKS: "answer with --look CELL=LABEL, or =closed, =flag, =mine or =no-clue",
    Remedy.PLACE_GRID: "--grid WxH@LEFT,TOP,RIGHT,BOTTOM says where a board is, in pixels",
    Remedy.PLAY_THE_LAYOUT: "play it with `play --board`",
    Remedy.AUDIT_THE_GAME: "review it with `audit`, or take one position with `analyze --at N`",
    Remedy.ANALYZE_THE_POSITION: "a position goes to `analyze`, and `play --record` saves a game",
    Remedy.USE_THE_RULES: "name it with --rules",
    Remedy.USE_ONE_BOARD: "`generate --output` writes a file for each",
    Remedy.RAISE_BUDGET: "raise --budget, or accept estimates with --estimate",
    Remedy.LOAD_PLUGIN: "a plug-in's mechanic needs --plugin FILE.py",
    Remedy.TRUST_CODE: "--trust-generated-code runs it with all your powers, so read it first",
    Remedy.WRITE_ADAPTER: "write one with `proofsweeper adapt`, or load one with --plugin",
    Remedy.NAME_MODEL: "name one with --llm-url and --model",
    Remedy.CHECK_MODEL: "check --llm-url and --model",
    Remedy.CHANGE_PORT: "try another --port",
    Remedy.START_ARCHIVE: "make one with `evolve --iterations N`",
    Remedy.LIST_ARCHIVE: "`evolve --list` shows what it has",
}
