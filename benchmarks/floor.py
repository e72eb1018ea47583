"""The least that a server on this stack can do: parse a request, commit one row durably, and answer."""

import asyncio
import sqlite3
import sys
from pathlib import Path

import orjson
from websockets.asyncio.server import ServerConnection, serve


async def main(port: int, folder: Path) -> None:
    db = sqlite3.connect(folder / "floor.sqlite", isolation_level=None)
    for pragma in ("locking_mode = EXCLUSIVE", "journal_mode = WAL", "synchronous = FULL"):
        db.execute(f"PRAGMA {pragma}")
    db.execute("CREATE TABLE requests (request TEXT)")

    async def answer(socket: ServerConnection) -> None:
        async for frame in socket:
            request = orjson.loads(frame)
            db.execute("INSERT INTO requests VALUES (?)", (frame,))
            await socket.send(orjson.dumps({"type": "result", "id": request["id"]}), text=True)

    async with serve(answer, "127.0.0.1", port, compression=None) as server:
        await server.serve_forever()


if __name__ == "__main__":
    asyncio.run(main(int(sys.argv[1]), Path(sys.argv[2])))
