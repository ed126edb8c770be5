"""Running a binary format's parser in a process of its own.

These parsers are native code that allocates whatever a file claims: two cells far apart in a 5 kB workbook
take 3 GB. Running out of memory there would end the server, and every visitor's session with it.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from typing import ParamSpec, TypeVar, cast

from ..limits import MAX_PARSER_BYTES, MAX_PARSER_SECONDS, DataError

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

TOO_BIG = (
    "The file is damaged, or takes too much memory or time to open. Delete any stray cells far from the "
    "table, or save the table as CSV."
)


def isolated(
    parser: Callable[Arguments, Result], *args: Arguments.args, **kwargs: Arguments.kwargs
) -> Result:
    """What the parser returns or its DataError. (multiprocessing would run the caller's script again.)"""
    try:
        child = subprocess.run(
            [sys.executable, "-P", "-c", f"from {__name__} import _serve; _serve()"],
            input=pickle.dumps(partial(parser, *args, **kwargs)),
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "OPENBLAS_NUM_THREADS": "1"},
            timeout=MAX_PARSER_SECONDS,
            check=True,
        )
    except subprocess.SubprocessError as error:
        raise DataError(TOO_BIG) from error
    answer = pickle.loads(child.stdout)
    if isinstance(answer, DataError):
        raise answer
    return cast(Result, answer)


def _serve() -> None:
    if sys.platform == "linux":  # other systems lack this limit, or do not enforce it
        import resource

        for kind, most in ((resource.RLIMIT_DATA, MAX_PARSER_BYTES), (resource.RLIMIT_CORE, 0)):
            if not 0 <= resource.getrlimit(kind)[0] <= most:
                resource.setrlimit(kind, (most, most))
    try:
        answer = pickle.load(sys.stdin.buffer)()
    except DataError as error:
        answer = error
    pickle.dump(answer, sys.stdout.buffer)
