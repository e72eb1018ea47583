import socket

import pytest

from sidecar.server.event_loop import next_caller


@pytest.mark.asyncio
async def test_a_failed_accept_is_followed_by_another_until_the_listener_is_closed():
    callers = [OSError(64, "The specified network name is no longer available"), ConnectionResetError(), "the GM"]

    async def accept(_):
        if isinstance(caller := callers.pop(0), OSError):
            raise caller
        return caller

    with socket.socket() as listener:
        assert await next_caller(accept, listener) == "the GM"
    callers[:] = [OSError(995, "The operation was aborted"), "nobody"]
    with pytest.raises(OSError, match="aborted"):
        await next_caller(accept, listener)
