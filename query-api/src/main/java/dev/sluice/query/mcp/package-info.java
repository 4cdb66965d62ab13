/// Sluice as a server of the Model Context Protocol. [dev.sluice.query.mcp.McpRoutes] is the transport, behind the same
/// guards as every route. It hands each message to the SDK's server for its revision, and both of those call the same
/// [dev.sluice.query.mcp.Tools], which `tools.json` describes.
@NullMarked
package dev.sluice.query.mcp;

import org.jspecify.annotations.NullMarked;
