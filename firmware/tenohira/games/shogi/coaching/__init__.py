"""The coach: analysing a game, saying why a move was bad, and exercises made of such moves."""
