import json


class Refusal(ValueError):
    """The referee said no, and nothing changed. `problem` is what the route would have answered."""

    def __init__(self, problem: str) -> None:
        # The text is kept as the one argument, so that a refusal can be pickled.
        super().__init__(problem)
        self.problem: dict[str, object] = (fields := json.loads(problem))
        self.code: str = fields["code"]
        self.detail: str = fields["detail"]
        self.pointer: str | None = fields.get("pointer")
        self.move_index: int | None = fields.get("move_index")

    def __str__(self) -> str:
        return f"{self.detail} ({self.code})"
