"""Reading format 2. It spells out both formats as plain JSON, since the game's classes will go on changing."""
