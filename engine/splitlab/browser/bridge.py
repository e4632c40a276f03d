"""A bridge serves the requests of one kind of widget: `ask("x", a)` calls its `do_x(a)`."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from splitlab.browser.host import Host


class BaseBridge:
    def __init__(self, host: Host) -> None:
        self.host = host

    def start(self) -> None:
        """The widget is made, and its saved work restored."""

    def painted(self) -> None:
        """The page now shows the widget's latest parts."""

    def stop(self) -> None:
        """The widget is going: the reader left the page, or it starts afresh."""
