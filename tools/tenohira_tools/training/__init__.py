"""Makes the engine's weights: self-play, labels, fitting and packing."""
