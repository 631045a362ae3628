"""A request that cannot be served."""

from flask import Response

from webapp.text import ExplainedError, Message


class Problem(ExplainedError):
    def __init__(
        self, status: int, code: str, message: Message, retry_after: int | None = None
    ) -> None:
        super().__init__(message)
        self.status, self.code, self.retry_after = status, code, retry_after

    def stamp(self, response: Response) -> Response:
        response.status_code = self.status
        if self.retry_after:
            response.headers["Retry-After"] = str(self.retry_after)
        return response
