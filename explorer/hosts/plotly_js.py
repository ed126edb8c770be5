"""plotly.js, from the installed package, so that nothing is fetched from another host."""

import re
from functools import cache
from importlib.util import find_spec
from pathlib import Path

# Its bundler wraps each module in a function, `var name=wrapper(…)`, and `name()` imports it.
_WRAPPER = re.compile(rb"var ([\w$]+)=\([\w,]+\)=>\(\)=>")
_IMPORT = re.compile(rb"(?<![\w$.])([\w$]+)\(\)")
_EVERY_CHART = re.compile(rb"\.register\(\[(?:[\w$]+\(\),){30,}[\w$]+\(\)\]\)")
# Chromium then compiles all of it in the background, and not function by function on the page's thread.
_COMPILE_AT_ONCE = b"//# allFunctionsCalledOnLoad\n"


@cache
def plotly_script() -> bytes:
    package = Path(str(getattr(find_spec("plotly"), "origin", ""))).parent
    return (package / "package_data" / "plotly.min.js").read_bytes()


@cache
def flat_plotly_script() -> bytes:
    """The quarter of it that a flat panel needs: the core, which draws lines and markers."""
    script = _EVERY_CHART.sub(b".register([])", plotly_script(), count=1)
    wrappers = b"|".join(map(re.escape, _WRAPPER.findall(script[:10_000])))
    starts, part_of = [0], {}
    for module in re.finditer(rb"var ([\w$]+)=(?:%s)\((\(\)=>)?" % wrappers, script):
        if not module[2]:  # an ES module's declarations stand before it, and so it starts no part
            starts.append(module.start())
        part_of[module[1]] = len(starts) - 1
    parts = [script[start:end] for start, end in zip(starts, [*starts[1:], None], strict=True)]
    needed = list({0, len(parts) - 1})
    for index in needed:
        imported = {part_of[name] for name in _IMPORT.findall(parts[index]) if name in part_of}
        needed += imported.difference(needed)
    return _COMPILE_AT_ONCE + b"".join(parts[index] for index in sorted(needed))


def plotly_files() -> dict[str, bytes]:
    return {"plotly.min.js": plotly_script(), "plotly-flat.js": flat_plotly_script()}
