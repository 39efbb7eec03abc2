"""Reading tool calls and the definitions of tools."""
