"""The one kind of error that a user is meant to see."""


class Problem(Exception):
    """Bad input or a bad set-up: one line with the cause, and one with the cure."""

    def __init__(self, cause: str, cure: str) -> None:
        super().__init__(cause, cure)
        self.cause = cause
        self.cure = cure

    def __str__(self) -> str:
        return f"{self.cause}\n{self.cure}"
