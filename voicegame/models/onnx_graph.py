"""Writing an ONNX model, with its weights in a file beside it.

The `onnx` package builds the whole model in memory. Here each array goes to the disk as it is made, and onnxruntime
maps that file, so a row of a table costs memory only once it is read. The numbers below are the fields of onnx.proto.
"""

from collections.abc import Iterable, Sequence
from itertools import count
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

TYPES = {"float32": 1, "uint8": 2, "int8": 3, "int64": 7}
_IR_VERSION, _OPSET = 9, 20
_PAGE = 4096  # a smaller array stays in the graph, where shapes are worked out

Value = str | NDArray[Any]  # the name of a result, or a constant


class Graph:
    def __init__(self, path: Path, weights: Path) -> None:
        self._path, self._weights = path, weights
        self._names = (f"v{number}" for number in count())
        self._parts: list[bytes] = []
        weights.write_bytes(b"")

    def input(self, name: str, dtype: str, rank: int) -> str:
        self._parts.append(_field(11, _declared(name, dtype, rank)))
        return name

    def output(self, name: str, dtype: str, rank: int) -> None:
        self._parts.append(_field(12, _declared(name, dtype, rank)))

    def __call__(self, operator: str, *inputs: Value, **attributes: int | float | list[int]) -> str:
        """Add a step, and name its result."""
        names = [each if isinstance(each, str) else self.constant(each) for each in inputs]
        result = next(self._names)
        node = _fields(1, names) + _field(2, result) + _field(4, operator)
        self._parts.append(_field(1, node + _fields(5, map(_attribute, attributes, attributes.values()))))
        return result

    def constant(self, array: NDArray[Any]) -> str:
        if array.nbytes >= _PAGE:
            return self.table([array], array.shape, array.dtype.name)
        return self._tensor(array.shape, array.dtype.name, _field(9, array.tobytes()))

    def table(self, pieces: Iterable[NDArray[Any]], shape: Sequence[int], dtype: str) -> str:
        """A constant that is given a few rows at a time."""
        with self._weights.open("ab") as file:
            file.write(bytes(-file.tell() % _PAGE))
            start = file.tell()
            file.writelines(piece.tobytes() for piece in pieces)
            place = {"location": self._weights.name, "offset": start, "length": file.tell() - start}
        entries = (_field(1, key) + _field(2, str(value)) for key, value in place.items())
        return self._tensor(shape, dtype, _fields(13, entries) + _field(14, 1))

    def save(self) -> None:
        graph = b"".join(self._parts) + _field(2, self._path.stem)
        self._path.write_bytes(_field(1, _IR_VERSION) + _field(7, graph) + _field(8, _field(2, _OPSET)))

    def _tensor(self, shape: Sequence[int], dtype: str, contents: bytes) -> str:
        name = next(self._names)
        self._parts.append(_field(5, _fields(1, shape) + _field(2, TYPES[dtype]) + _field(8, name) + contents))
        return name


def _declared(name: str, dtype: str, rank: int) -> bytes:
    of_any_size = _fields(1, [b""] * rank)
    return _field(1, name) + _field(2, _field(1, _field(1, TYPES[dtype]) + _field(2, of_any_size)))


def _attribute(name: str, value: int | float | list[int]) -> bytes:
    if isinstance(value, list):
        return _field(1, name) + _fields(8, value) + _field(20, 7)
    if isinstance(value, float):
        return _field(1, name) + _varint(2 << 3 | 5) + np.float32(value).tobytes() + _field(20, 1)
    return _field(1, name) + _field(3, value) + _field(20, 2)


def _fields(number: int, values: Iterable[int | str | bytes]) -> bytes:
    return b"".join(_field(number, value) for value in values)


def _field(number: int, value: int | str | bytes) -> bytes:
    if isinstance(value, int):
        return _varint(number << 3) + _varint(value % 2**64)
    contents = value.encode() if isinstance(value, str) else value
    return _varint(number << 3 | 2) + _varint(len(contents)) + contents


def _varint(number: int) -> bytes:
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + _varint(number >> 7)
