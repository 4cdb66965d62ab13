// Lists the tools, searches and asks with the official client of one revision. Prints what it saw, as JSON.
const [host, key, kb, revision, query] = process.argv.slice(2);
const url = new URL("/mcp", host);
const options = { requestInit: { headers: { Authorization: `Bearer ${key}`, "X-KB-ID": kb } } };
const identity = { name: "sluice-test", version: "1" };

/** The current package speaks its newest revision only when pinned to it. */
async function connect() {
  if (revision === "2025-03-26") {
    const { Client } = await import("mcp-2025-03-26/client/index.js");
    const { StreamableHTTPClientTransport } = await import("mcp-2025-03-26/client/streamableHttp.js");
    const client = new Client(identity);
    await client.connect(new StreamableHTTPClientTransport(url, options));
    return client;
  }
  const { Client, StreamableHTTPClientTransport } = await import("@modelcontextprotocol/client");
  const client = new Client(identity, revision === "2026-07-28" ? { versionNegotiation: { mode: { pin: revision } } } : {});
  await client.connect(new StreamableHTTPClientTransport(url, options));
  return client;
}

const client = await connect();
const call = async (name) => JSON.parse((await client.callTool({ name, arguments: { query } })).content[0].text);
console.log(
  JSON.stringify({
    revision: client.getNegotiatedProtocolVersion?.() ?? (await import("mcp-2025-03-26/types.js")).LATEST_PROTOCOL_VERSION,
    tools: (await client.listTools()).tools.map((tool) => tool.name),
    search: await call("search"),
    ask: await call("ask"),
  }),
);
await client.close();
