"""A WebSocket that holds only so much of what its peer sends, and very little until it has shown a key."""

from typing import Any

from websockets.asyncio.server import ServerConnection
from websockets.frames import DATA_OPCODES, CloseCode, Frame
from websockets.protocol import Event, State

STRANGER_BYTES = 2**15
"""In all, the HTTP request included."""
FRAMES_QUEUED = 4
"""Of the largest, or as many smaller ones as take the same room."""
BYTES_A_FRAME = 200
"""What an empty one takes in memory."""


class MeteredSocket(ServerConnection):
    """The library's own queue counts frames, and so stops reading, pongs too, behind a few small requests."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._allowance: int | None = STRANGER_BYTES
        self._held = b""
        """What came in one read with a hello, and is kept only if that is accepted."""
        self._messages = self._queued = 0
        self._most_queued = STRANGER_BYTES * FRAMES_QUEUED
        self._ping_timeout = self.ping_timeout

    def admit(self, largest_frame: int) -> None:
        """To be called before anything is awaited after the hello."""
        self._allowance, self._most_queued = None, largest_frame * FRAMES_QUEUED
        self.protocol.max_message_size = largest_frame
        if self._held:
            held, self._held = self._held, b""
            self.transport.resume_reading()
            self.data_received(held)

    @property
    def has_queued(self) -> bool:
        return self._messages > 0

    async def next_message(self) -> str | bytes:
        message = await self.recv()
        self._messages -= 1
        if self._held:
            self.loop.call_soon(self._refuse_what_is_held)
        elif not self._messages:
            self._queued, self.ping_timeout = 0, self._ping_timeout
            self.transport.resume_reading()
        return message

    def data_received(self, data: bytes) -> None:
        if self.pending_pings:
            # Its pong may be far behind what it is sending, which shows as well that it is there.
            self.acknowledge_pings(next(reversed(self.pending_pings)))
        if self._allowance is None:
            return super().data_received(data)
        allowed, self._held = data[: self._allowance], self._held + data[self._allowance :]
        self._allowance -= len(allowed)
        super().data_received(allowed)
        if self._held and self._messages and self.state is State.OPEN:
            return self.transport.pause_reading()
        return self._refuse_what_is_held()

    def process_event(self, event: Event) -> None:
        super().process_event(event)
        if isinstance(event, Frame) and event.opcode in DATA_OPCODES:
            self._messages += event.fin
            self._queued += len(event.data) + BYTES_A_FRAME
            if self._queued > self._most_queued and self._messages and self._allowance is None:
                # Its pongs wait unread with the rest, which is no fault of its own.
                self.ping_timeout = None
                self.transport.pause_reading()
            elif self._queued > self._most_queued:
                self.transport.abort()

    def _refuse_what_is_held(self) -> None:
        if not self._held:
            return
        self._held = b""
        if self.state is State.CONNECTING:
            self.transport.abort()
        elif self.state is State.OPEN:
            self.protocol.fail(
                CloseCode.MESSAGE_TOO_BIG, f"At most {STRANGER_BYTES} bytes may come before a good hello"
            )
            self.send_data()
            self.transport.resume_reading()
