"""The coach on the PC: annotated records, the graph, and the measurements behind its marks."""
