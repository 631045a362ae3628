"""An error with a code, which a program can act on."""

from collections.abc import Sequence

from webapp.text.message import ExplainedError, Message


class Refusal(ExplainedError):
    """Of a game's command or a club's request, which has changed nothing."""

    def __init__(
        self,
        code: str,
        message: Message,
        command_id: str | None = None,
        blockers: Sequence[str] = (),
    ) -> None:
        super().__init__(message)
        self.code, self.command_id, self.blockers = code, command_id, blockers
