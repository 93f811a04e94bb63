"""The frontend service: the MCP endpoint, and the tool catalogue that it serves."""
