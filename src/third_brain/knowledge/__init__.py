"""What thoughts add up to: graph, areas, wiki and vault."""
