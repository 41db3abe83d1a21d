"""The tools that make the fonts and the art."""
