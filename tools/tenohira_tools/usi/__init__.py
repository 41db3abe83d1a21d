"""The engine behind the Universal Shogi Interface."""
