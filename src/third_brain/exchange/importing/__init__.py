"""Import: files become entries, formats read records from them, and records are merged into thoughts."""
