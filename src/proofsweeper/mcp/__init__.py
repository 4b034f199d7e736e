"""Games, analysis and the gate, served over the Model Context Protocol."""
