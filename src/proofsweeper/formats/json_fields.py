"""Reading JSON that someone else wrote."""

from collections.abc import Callable
from typing import TypeVar

from proofsweeper.errors import BadInput

T = TypeVar("T")


class Fields:
    """A JSON object whose values are checked as they are taken."""

    def __init__(self, data: object) -> None:
        if not isinstance(data, dict):
            raise BadInput(f"{data!r:.40} stands where an object should")
        self._data = data

    def optional(self, key: str, kind: type[T]) -> T | None:
        value = self._data.get(key)
        if value is not None and type(value) is not kind:
            raise BadInput(f'"{key}" should be of type {kind.__name__}, not {value!r:.40}')
        return value

    def required(self, key: str, kind: type[T]) -> T:
        if (value := self.optional(key, kind)) is None:
            raise BadInput(f'"{key}" is missing')
        return value

    def parsed(self, key: str, parse: Callable[[str], T]) -> T | None:
        text = self.optional(key, str)
        return None if text is None else parse(text)

    def each(self, key: str, parse: Callable[[str], T]) -> tuple[T, ...]:
        items = self.optional(key, list) or []
        if not all(isinstance(item, str) for item in items):
            raise BadInput(f'"{key}" should be a list of strings')
        return tuple(map(parse, items))

    def wholes(self, key: str) -> tuple[int, ...]:
        items = self.optional(key, list) or []
        if not all(type(item) is int for item in items):
            raise BadInput(f'"{key}" should be a list of whole numbers')
        return tuple(items)

    def inner(self, key: str) -> "Fields | None":
        data = self.optional(key, dict)
        return None if data is None else Fields(data)
