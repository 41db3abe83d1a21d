"""What the player sees. Only the play screen stays loaded; the rest come and go."""
