"""PAFG, a fixed four-stage player, and the adapters that fit it to other rules.

The design is from Fleishman, Clark, Kapoor, Borowski, Merino and Togelius, "RuleSweeper", IEEE CoG
2026. It is a baseline: it shares no reasoning with the solver, and what it concludes is no proof.
"""
