"""Why a value was refused, in our own words and never the validator's."""

from pydantic import ValidationError

LONGEST = 300
# For each kind of fault that pydantic reports, by how the kind's name begins.
WORDINGS = {
    ("missing",): "{Subject} is missing.",
    ("extra_forbidden",): "There is no setting called {subject}.",
    ("less_than",): "{value} is too large for {subject}, which goes up to {limit}.",
    ("greater_than",): "{value} is too small for {subject}, which goes down to {limit}.",
    ("finite_number",): "{Subject} must be a finite number.",
    ("float_",): "{Subject} must be a number.",
    ("int_",): "{Subject} must be a whole number.",
    ("bool_",): "{Subject} must be true or false.",
    ("string_too_long",): "{Subject} may have at most {limit} characters.",
    ("string_too_short",): "{Subject} cannot be empty.",
    ("string_type",): "{Subject} must be text.",
    ("too_long",): "{Subject} may list at most {limit}.",
    ("too_short",): "{Subject} must list at least {limit}.",
    ("tuple_type", "list_type"): "{Subject} must be a list.",
    ("dict_type", "model_"): "{Subject} must be a group of named settings.",
    ("literal_error", "union_tag_invalid"): "{Subject} must be one of: {limit}.",
    ("json_",): "The text is damaged, and cannot be read.",
}
LIMITS = ("le", "lt", "ge", "gt", "max_length", "min_length", "expected", "expected_tags")


def reason(error: ValueError) -> str:
    """One sentence."""
    if not isinstance(error, ValidationError):
        return str(error)
    first = error.errors(include_url=False)[0]
    kind, context = first["type"], first.get("ctx", {})
    if kind in ("value_error", "knob"):
        return first["msg"].removeprefix("Value error, ")[:LONGEST]
    # The place also holds positions in lists, and the names of the types that were tried.
    names = [part for part in first["loc"] if isinstance(part, str) and not _is_type(part)]
    subject = f"“{names[-1][:40]}”" if names else "this setting"
    wording = next(
        (words for kinds, words in WORDINGS.items() if kind.startswith(kinds)),
        "{Subject} cannot take this value.",
    )
    return wording.format(
        subject=subject,
        Subject=subject[0].upper() + subject[1:],
        value=written(first["input"]) if isinstance(first["input"], int | float) else "This number",
        limit=next((written(context[name]) for name in LIMITS if name in context), ""),
    )[:LONGEST]


def written(value: object) -> str:
    """A limit or a refused number, in a form that can be typed."""
    if not isinstance(value, int | float):
        return str(value).replace("'", "")
    if abs(value) > 1e300:
        return "This number"
    return f"{value:.10g}".replace("e+", "e").replace("e-0", "e-").replace("-", "−")


def _is_type(name: str) -> bool:
    return "[" in name or name in ("int", "float", "str", "bool") or name.startswith("constrained-")
