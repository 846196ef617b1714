"""Finding thoughts by keyword and by meaning."""
