"""Why a cell is proved, in steps that a person can follow."""
