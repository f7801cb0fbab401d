"""The C API of include/lintel/lintel.h, through ctypes, which lets go of the interpreter's lock during each call."""

import json
import sys
import weakref
from ctypes import CDLL, POINTER, byref, c_char_p, c_int, c_size_t, c_void_p, string_at
from pathlib import Path
from typing import Any, Literal, NamedTuple

from ._results import Diagnostic, LintelError, records

_PLACE = POINTER(c_void_p)
_SIGNATURES: dict[str, tuple[Any, ...]] = {
    "version": (c_char_p,),
    "result_status": (c_int, c_void_p),
    "result_json": (c_char_p, c_void_p),
    "result_file_count": (c_size_t, c_void_p),
    "result_file_name": (c_char_p, c_void_p, c_size_t),
    "result_file_data": (c_void_p, c_void_p, c_size_t),
    "result_file_size": (c_size_t, c_void_p, c_size_t),
    "result_free": (None, c_void_p),
    "dungeon_read": (c_void_p, c_char_p, c_size_t, c_char_p, _PLACE),
    "dungeon_open": (c_void_p, c_char_p, c_char_p, _PLACE),
    "dungeon_generate": (c_void_p, c_char_p, _PLACE),
    "dungeon_check": (c_void_p, c_void_p, c_char_p),
    "dungeon_fix": (c_void_p, c_void_p, c_char_p),
    "dungeon_export": (c_void_p, c_void_p, c_char_p, c_char_p),
    "dungeon_free": (None, c_void_p),
    "mapping_draft": (c_void_p, c_char_p),
    "game_start": (c_void_p, c_void_p, c_char_p, _PLACE),
    "game_load": (c_void_p, c_char_p, c_size_t, _PLACE),
    "game_send": (c_void_p, c_void_p, c_char_p),
    "game_save": (c_void_p, c_void_p),
    "game_free": (None, c_void_p),
}


def _load() -> CDLL:
    ending = {"win32": "dll", "darwin": "dylib"}.get(sys.platform, "so")
    loaded = CDLL(str(Path(__file__).with_name(f"liblintel.{ending}")))
    for name, (returns, *takes) in _SIGNATURES.items():
        function = getattr(loaded, f"lintel_{name}")
        function.restype, function.argtypes = returns, takes
    return loaded


library = _load()


class Answer(NamedTuple):
    text: str
    files: dict[str, bytes]

    def json(self) -> Any:
        return json.loads(self.text)


def options(**fields: object) -> bytes:
    return json.dumps(fields).encode()


def take(result: int | None) -> Answer:
    """Copies a result out and frees it. Raises `LintelError` if it tells of a failure."""
    try:
        text = library.lintel_result_json(result).decode()
        if library.lintel_result_status(result) != 0:
            failure = json.loads(text)
            raise LintelError(failure["message"], records(Diagnostic, failure["diagnostics"]))
        files = {
            library.lintel_result_file_name(result, index).decode(): string_at(
                library.lintel_result_file_data(result, index), library.lintel_result_file_size(result, index)
            )
            for index in range(library.lintel_result_file_count(result))
        }
        return Answer(text, files)
    finally:
        library.lintel_result_free(result)


class Handle:
    """Makes a dungeon or a game with the C function `lintel_KIND_VERB`, and frees it when it is collected."""

    def __init__(self, kind: Literal["dungeon", "game"], verb: str, *arguments: object) -> None:
        # ctypes passes an object's `_as_parameter_` in its place.
        self._as_parameter_ = c_void_p()
        self.answer = take(getattr(library, f"lintel_{kind}_{verb}")(*arguments, byref(self._as_parameter_)))
        # At exit, another thread may still be using it.
        finalizer = weakref.finalize(self, getattr(library, f"lintel_{kind}_free"), self._as_parameter_)
        finalizer.atexit = False  # type: ignore[misc, unused-ignore]
