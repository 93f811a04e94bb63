// The official TypeScript client: reports once, and again after a line on stdin.
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { once } from "node:events";

const client = new Client({ name: "typescript", version: "1" });
const requestInit = { headers: { Authorization: `Bearer ${process.env.TOKEN}` } };
await client.connect(new StreamableHTTPClientTransport(new URL(process.env.URL), { requestInit }));

async function report() {
  const { tools } = await client.listTools();
  const { content } = await client.callTool({ name: "list_tabs", arguments: {} });
  console.log(`${tools.length} tools, ${JSON.parse(content[0].text).length} tab`);
}

await report();
await once(process.stdin, "data");
await report();
await client.close();
