"""The brain as an MCP server, for other assistants."""
