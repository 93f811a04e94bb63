"""The official Python client 1.x: reports once, and again after a line on stdin."""

import asyncio
import json
import os
from importlib.metadata import version

import httpx
from mcp import ClientSession
from mcp.client.streamable_http import streamable_http_client
from mcp.types import Implementation


async def report(session):
    tools = (await session.list_tools()).tools
    tabs = json.loads((await session.call_tool("list_tabs", {})).content[0].text)
    print(f"{len(tools)} tools, {len(tabs)} tab", flush=True)


async def main():
    me = Implementation(name=f"python{version('mcp')[0]}", version="1")
    async with (
        httpx.AsyncClient(headers={"Authorization": f"Bearer {os.environ['TOKEN']}"}, timeout=60) as http,
        streamable_http_client(os.environ["URL"], http_client=http) as (read, write, _),
        ClientSession(read, write, client_info=me) as session,
    ):
        await session.initialize()
        await report(session)
        await asyncio.to_thread(input)
        await report(session)


asyncio.run(main())
