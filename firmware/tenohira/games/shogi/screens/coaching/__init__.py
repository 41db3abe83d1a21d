"""The coach's board screens: a mark with its two lines, and trying a mistake again."""
