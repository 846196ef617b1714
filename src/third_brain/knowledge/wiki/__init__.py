"""One article for each area and major entity."""
