"""The ways in: Telegram, the terminal, the dashboard, MCP and hooks."""
