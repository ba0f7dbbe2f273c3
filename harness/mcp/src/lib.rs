//! The Sketchrig MCP server.
