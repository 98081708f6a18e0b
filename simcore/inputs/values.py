"""Values as people type them, and their validation into pydantic models with errors that name the place."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, ValidationError

from simcore.problems import Problem, fold, is_plain, quoted, tidy, unknown

# Spreadsheets write 30 as 30.0, 30,00 or 3.0E+01. Three decimals would be ambiguous: 1.000 may be a thousand.
NUMBER = re.compile(r"[+-]?[0-9]{1,12}([.,][0-9]{1,2})?|[+-]?[0-9]([.,][0-9]{1,12})?e[+-]?[0-9]{1,2}")
SWITCH_WORDS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


class Model(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


M = TypeVar("M", bound=Model)


class Given(NamedTuple):
    """A value as a designer gave it, and where."""

    value: object
    place: str


def whole(low: int, high: int) -> BeforeValidator:
    def read(value: object) -> int:
        if type(value) is int and low <= value <= high:
            return value
        text = str(value).strip()
        digits = fold(text).replace("\u2212", "-")
        number = float(digits.replace(",", ".")) if NUMBER.fullmatch(digits) else None
        if number is not None and number.is_integer() and low <= number <= high:
            return int(number)
        found = f"not {quoted(text)}" if text else "and it is empty"
        raise ValueError(f"must be a whole number from {low:,} to {high:,}, {found}")

    return BeforeValidator(read)


def one_of(what: str, choices: Iterable[str], if_empty: str | None = None) -> BeforeValidator:
    choices = list(choices)

    def read(value: object) -> str:
        word = fold(str(value)) or if_empty
        if word is None:
            raise ValueError(f"is empty; it must be one of {', '.join(choices)}")
        word = word if word in choices else key_of(word)
        if word not in choices:
            raise ValueError(unknown(what, value, choices))
        return word

    return BeforeValidator(read)


def read_switch(value: object) -> bool:
    if isinstance(value, bool):
        return value
    if fold(str(value)) not in SWITCH_WORDS:
        raise ValueError(f"must be true or false, not {quoted(value)}")
    return SWITCH_WORDS[fold(str(value))]


def switch() -> BeforeValidator:
    return BeforeValidator(read_switch)


def text(longest: int) -> BeforeValidator:
    def read(value: object) -> str:
        if not isinstance(value, str):
            raise ValueError(f"must be text in quotes, not {quoted(value)}")
        if len(value) > longest:
            raise ValueError(f"is {len(value):,} characters long, and the limit is {longest:,}")
        if not is_plain(tidied := tidy(value)):
            raise ValueError(f"{quoted(value)} holds a control or invisible character")
        return tidied

    return BeforeValidator(read)


@lru_cache(maxsize=1 << 14)
def key_of(name: str) -> str:
    """A field's name, however it was capitalised or spaced."""
    return re.sub("[ -]", "_", fold(name))


def cause_of(fault: Mapping[str, Any], fields: Iterable[str]) -> str:
    """One of pydantic's faults in a designer's words. `fields` are those that are valid at its place."""
    if fault["type"] == "extra_forbidden":
        return unknown("field", fault["loc"][-1], fields)
    if fault["type"] == "missing":
        return f"{fault['loc'][-1]} is missing"
    if fault["type"] in ("model_type", "dict_type", "tuple_type"):
        return f"must be a {'list' if fault['type'] == 'tuple_type' else 'table'}, not {quoted(fault['input'])}"
    return str(fault.get("ctx", {}).get("error", fault["msg"]))


def validate(
    model: type[M], given: Mapping[str, Given], place: str, problems: list[Problem], context: object = None
) -> M | None:
    """Build a model, or add every fault to `problems`. `place` is for a field that was not given."""
    try:
        return model.model_validate({field: value for field, (value, _) in given.items()}, context=context)
    except ValidationError as error:
        for fault in error.errors():
            field = str(fault["loc"][0])
            cause = cause_of(fault, model.model_fields)
            problems.append(Problem(given[field].place if field in given else place, cause))
        return None
