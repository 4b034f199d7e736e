"""How each remedy is carried out on the page."""

from proofsweeper.errors import Note, ProofsweeperError, Remedy, with_advice

ADVICE = {
    Remedy.GIVE_MINE_TOTAL: "give the mine total with “Mine total”",
    Remedy.NAME_SYMBOLS: "say what a symbol means under “Symbols and rules”",
    Remedy.NAME_RULES: "choose that game's rules under “Symbols and rules”",
    Remedy.SAY_CROPPED: "if it does, tick “Cropped”",
    Remedy.CHECK_READING: "hold them against the picture, and correct any that is wrong",
    Remedy.NAME_LOOKS: "say what the dashed cells show",
    Remedy.PLACE_GRID: "to say where a board is, press “Place the grid”",
    Remedy.AUDIT_THE_GAME: "open it in Review",
    Remedy.ANALYZE_THE_POSITION: "a position goes to Analyse",
    Remedy.RAISE_BUDGET: "in Settings, raise the counting budget or allow estimates",
    Remedy.LOAD_PLUGIN: "if it comes from a plug-in, this page was started without that plug-in",
}


def explain(trouble: ProofsweeperError | Note | str) -> str:
    return with_advice(trouble, ADVICE)
