"""The brain as a folder of Markdown files that opens in Obsidian."""
