"""Serves the functions of one Python file on pigc's worker protocol.

This source runs under Python 2.7, Jython and Python 3, so its types are in comments.
"""

import ast
import datetime
import decimal
import inspect
import itertools
import json
import numbers
import os
import sys
import traceback
import types

if False:  # Python 2 has no typing module
    from typing import IO, Any, Callable  # noqa: F401

PYTHON_2 = sys.version_info[0] == 2
TEXT = type(b"".decode())
PLAIN = frozenset([type(None), bool, int, type(2**64), float, TEXT])
SIMPLE = PLAIN | frozenset([bytes])
ENOUGH = 128 << 10  # bytes of results, which end a request
FEW_ROWS, MANY_ROWS = 64, 1024
NAMES_OF_2 = "unicode xrange long basestring unichr has_key iteritems urllib2 urlparse java".split()
WAY_OUT = "install Python 2.7 or Jython, or name one with --python; or port the file to Python 3"


class Bytes(bytearray):
    """A bytearray, with the method that Jython's scripts call on one."""

    def tostring(self):
        # type: () -> bytes
        return bytes(self)


class Offset(datetime.tzinfo):
    def __init__(self, millis):
        # type: (int) -> None
        self.offset = datetime.timedelta(milliseconds=millis)

    def utcoffset(self, when):
        # type: (Any) -> datetime.timedelta
        return self.offset

    def dst(self, when):
        # type: (Any) -> datetime.timedelta
        return datetime.timedelta(0)

    def tzname(self, when):
        # type: (Any) -> None
        return None


EPOCH = datetime.datetime(1970, 1, 1, tzinfo=Offset(0))


def read_bag(parts):
    # type: (list[Any]) -> list[tuple[Any, ...]]
    with open(parts[0], "rb") as lines:
        return [tuple(read(line.decode("utf-8"))) for line in lines]


DECODERS = {
    "s": read_bag,
    "t": tuple,
    "g": lambda rows: list(map(tuple, rows)),
    "m": lambda items: dict(zip(items[::2], items[1::2])),
    "b": lambda text: Bytes(text.encode("latin-1")),
    "n": decimal.Decimal,
    "d": lambda parts: (EPOCH + datetime.timedelta(milliseconds=parts[0])).astimezone(Offset(parts[1])),
}  # type: dict[str, Callable[[Any], Any]]


def decode(tagged):
    # type: (dict[str, Any]) -> Any
    tag, content = tagged.popitem()
    return DECODERS[tag](content)


read = json.JSONDecoder(object_hook=decode).decode


def encode_all(values):
    # type: (Any) -> Any
    return values if PLAIN.issuperset(map(type, values)) else [encode(value) for value in values]


def encode_rows(rows):
    # type: (list[Any]) -> list[Any]
    return [encode_all(row if isinstance(row, tuple) else (row,)) for row in rows]


def encode(value):
    # type: (Any) -> Any
    if type(value) in PLAIN or isinstance(value, TEXT):
        return value
    if isinstance(value, tuple):
        return {"t": encode_all(value)}
    if isinstance(value, list):
        return {"g": encode_rows(value)} if len(value) <= FEW_ROWS else {"r": replies.send_bag(value)}
    if isinstance(value, dict):
        return {"m": [encode(part) for entry in value.items() for part in entry]}
    if PYTHON_2 and isinstance(value, bytes):
        try:
            return value.decode("utf-8")
        except UnicodeDecodeError:
            return value.decode("latin-1")
    if isinstance(value, (bytes, bytearray)):
        return {"b": bytes(value).decode("latin-1")}
    if isinstance(value, decimal.Decimal):
        return {"n": str(value)}
    if isinstance(value, datetime.datetime):
        offset = value.utcoffset() or datetime.timedelta(0)
        return {"d": [millis(value.replace(tzinfo=EPOCH.tzinfo) - EPOCH - offset), millis(offset), None]}
    if isinstance(value, numbers.Integral):
        return int(value)
    if isinstance(value, numbers.Real):
        return float(value)
    raise TypeError("Pig has no type for the %s that it returned" % type(value).__name__)


class Replies(object):
    """The way to the job."""

    def __init__(self, stream):
        # type: (IO[bytes]) -> None
        self.stream = stream
        self.to_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode
        self.sent = 0  # bytes, for this request
        self.bags = 0  # likewise

    def send(self, message):
        # type: (Any) -> int
        line = (self.to_json(message) + "\n").encode("ascii")
        self.stream.write(line)
        self.sent += len(line)
        return len(line)

    def send_now(self, message):
        # type: (Any) -> None
        self.send(message)
        self.stream.flush()

    def send_bag(self, rows):
        # type: (list[Any]) -> int
        """Send rows ahead of their result, in lines of a bounded size, and return the number of their bag."""
        self.bags += 1
        number, start, count = self.bags, 0, FEW_ROWS
        while start < len(rows):
            size = self.send({"rows": [number, encode_rows(rows[start : start + count])]})
            start += count
            count = min(count * ENOUGH // size + 1, MANY_ROWS)
        return number

    def send_results(self, results):
        # type: (list[Any]) -> None
        try:
            self.send(encode_all(results))
        except Exception:  # one has no Pig type, and the job must hear which
            for result in results:
                self.send([encode(result)])

    def answer(self, results, count, each):
        # type: (Any, int, bool) -> None
        """Send the results of a request, or as many as are enough. Small ones wait, and share a line."""
        self.sent = self.bags = size = done = 0
        waiting = []  # type: list[Any]
        if each:
            self.send_now([])
        try:
            for result in results:
                waiting.append(result)
                kind = type(result)
                if each or kind not in SIMPLE:
                    ready, waiting = waiting, []
                    self.send_results(ready)
                    size, done = self.sent, done + len(ready)
                    if each:
                        self.stream.flush()
                elif kind is TEXT or kind is bytes:
                    size += len(result)
                if size > ENOUGH:
                    break
        finally:
            if waiting:
                self.send_results(waiting)
        if done + len(waiting) < count:
            if size <= ENOUGH:
                raise RuntimeError("it raised StopIteration")
            self.send({"enough": True})
        self.stream.flush()


def millis(span):
    # type: (datetime.timedelta) -> int
    return (span.days * 86400 + span.seconds) * 1000 + span.microseconds // 1000


class Field(object):
    """One field of a Schema, with the attributes that it has in Pig."""

    def __init__(self, alias, code, text, parts):
        # type: (str | None, int, str, list[Any]) -> None
        self.alias, self.type, self.text, self.schema = alias, code, text, Schema(parts) if parts else None

    def __str__(self):
        # type: () -> str
        return self.alias + ":" + self.text if self.alias else self.text


class Schema(object):
    """The schema of a call's arguments, for a schema function."""

    def __init__(self, fields):
        # type: (list[Any]) -> None
        self.fields = [Field(*field) for field in fields]

    def size(self):
        # type: () -> int
        return len(self.fields)

    def getField(self, index):
        # type: (int) -> Field
        return self.fields[index]

    def getFields(self):
        # type: () -> list[Field]
        return self.fields

    def __str__(self):
        # type: () -> str
        return ", ".join(map(str, self.fields))


def decorator(attribute):
    # type: (str) -> Callable[[str], Callable[[Any], Any]]
    def with_argument(argument):
        # type: (str) -> Callable[[Any], Any]
        def mark(function):
            # type: (Any) -> Any
            setattr(function, attribute, argument)
            return function

        return mark

    return with_argument


class Functions(object):
    """The user's file, and the compiler's questions about it."""

    def __init__(self, path):
        # type: (str) -> None
        self.path = os.path.abspath(path)
        self.names = {}  # type: dict[str, Any]

    def load(self):
        # type: () -> None
        decorators = {name: decorator(name) for name in ("outputSchema", "outputSchemaFunction", "schemaFunction")}
        sys.modules["pig_util"] = types.ModuleType("pig_util")
        vars(sys.modules["pig_util"]).update(decorators)
        sys.path[0] = os.path.dirname(self.path)
        module = types.ModuleType(os.path.splitext(os.path.basename(self.path))[0])
        sys.modules.setdefault(module.__name__, module)
        self.module, self.names = module, vars(module)
        self.names.update(decorators, __file__=self.path)
        with open(self.path, "rb") as file:
            self.source = file.read()
        eval(compile(self.source, self.path, "exec"), self.names)

    def find(self, name):
        # type: (str) -> Any
        questions = {
            "pigc.functions": self.functions,
            "pigc.schema": self.schema,
            "pigc.imports": self.imports,
            "pigc.divisions": self.divisions,
        }
        return questions.get(name) or self.names[name]

    def functions(self):
        # type: () -> list[str]
        return [
            name
            for name, value in self.names.items()
            if (inspect.isfunction(value) or hasattr(value, "outputSchema") and not inspect.ismodule(value))
            and not hasattr(value, "schemaFunction")
            and getattr(value, "__module__", None) != __name__
        ]

    def schema(self, name, fields):
        # type: (str, list[Any]) -> str
        function = self.names[name]
        if not hasattr(function, "outputSchemaFunction"):
            return str(getattr(function, "outputSchema", ""))
        wanted = function.outputSchemaFunction
        marked = [value for value in self.names.values() if getattr(value, "schemaFunction", None) == wanted]
        return str((marked[0] if marked else self.names[wanted])(Schema(fields)) or "")

    def imports(self):
        # type: () -> list[str]
        """Return the modules that came from the file's directory, which a job must carry too."""
        directory = os.path.dirname(self.path)
        paths = set()
        for name in list(sys.modules):
            stem = name.replace(".", "/")
            paths.update([stem + ".py", stem + "/__init__.py"])
        for node in ast.walk(ast.parse(self.source)):  # a function may import when it is called
            if isinstance(node, (ast.Import, ast.ImportFrom)):
                names = [getattr(node, "module", None)] + [alias.name for alias in node.names]
                paths.update(name + ".py" for name in names if name)
        return sorted(path for path in paths if os.path.isfile(os.path.join(directory, path)))

    def divisions(self):
        # type: () -> list[int]
        """Return the lines with a / that Python 2 would compute in another way."""
        if PYTHON_2 or "division" in self.names:
            return []
        nodes = [node for node in ast.walk(ast.parse(self.source)) if isinstance(node, (ast.BinOp, ast.AugAssign))]
        return sorted({node.lineno for node in nodes if isinstance(node.op, ast.Div) and not has_float(node)})

    def explain(self):
        # type: () -> str
        """Describe the exception being handled, with its last line in the user's files."""
        kind, error, trace = sys.exc_info()
        directory = os.path.dirname(self.path)
        places = [(frame[0], frame[1]) for frame in traceback.extract_tb(trace) if frame[0].startswith(directory)]
        text = traceback.format_exception_only(kind, error)[-1].strip()
        if isinstance(error, SyntaxError) and error.filename:
            places.append((error.filename, error.lineno or 0))
        if places:
            text = "%s:%s: %s" % (os.path.relpath(places[-1][0], directory), places[-1][1], text)
        if not PYTHON_2 and (isinstance(error, SyntaxError) or any("'%s'" % name in text for name in NAMES_OF_2)):
            text += "\n  this is Python %d.%d. If the file is Python 2, %s" % (sys.version_info[:2] + (WAY_OUT,))
        return text


def has_float(division):
    # type: (ast.AST) -> bool
    return any(
        isinstance(getattr(node, "value", None), float) or getattr(node, "id", None) == "float"
        for node in ast.walk(division)
    )


def take_streams():
    # type: () -> tuple[IO[bytes], IO[bytes]]
    """Take standard input and output for the protocol, out of the reach of the user's functions."""
    if sys.platform.startswith("java"):
        streams = sys.stdin, sys.stdout  # type: Any
    else:
        streams = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
    sys.stdin, sys.stdout = open(os.devnull), sys.stderr
    return streams[0], streams[1]


def main():
    # type: () -> None
    functions = Functions(sys.argv[1])
    try:
        functions.load()
        replies.send_now([])
        for line in iter(requests.readline, b""):
            name, each, calls = read(line.decode("utf-8"))
            replies.answer(itertools.starmap(functions.find(name), calls), len(calls), each)
    except BaseException:
        replies.send_now({"error": functions.explain()})


if "--only-python-2" in sys.argv[2:] and not PYTHON_2:
    sys.exit(1)  # pigc tries the next interpreter
requests, to_job = take_streams()
replies = Replies(to_job)
main()
