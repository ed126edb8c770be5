def home() -> str:
    return "<h1>See how a classifier decides</h1>"
