"""What the table tells those who command it and those who watch it."""

from dataclasses import dataclass, field

from controller.rules.events import Json


@dataclass(frozen=True)
class Reply:
    """The answer to one command. `state` and `events` are shared: never change them."""

    state: Json
    #: `{"code", "text", "values"}` if the command was refused.
    error: Json | None = None
    #: Was it no command at all (HTTP 400), rather than one the table refuses now (409)?
    malformed: bool = False
    events: tuple[Json, ...] = ()
    #: Further fields of the JSON, such as `taken_back`.
    details: Json = field(default_factory=dict)

    @property
    def ok(self) -> bool:
        return self.error is None

    def to_json(self) -> Json:
        if self.error is not None:
            return {"ok": False, "error": self.error, "state": self.state}
        return {"ok": True, **self.details, "state": self.state}


@dataclass(frozen=True)
class Update:
    """A new state, and the events that led to it. There may be none, as when dice land."""

    state: Json
    events: tuple[Json, ...]
