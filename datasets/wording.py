"""Small pieces of the sentences in notes and errors."""

LABELS_ELSEWHERE = "If features and labels are in two files, open both."


def quoted(value: object, longest: int = 60) -> str:
    text = "".join(char if char.isprintable() else " " for char in str(value)[: longest + 1])
    return f"“{text if len(text) <= longest else text[:longest] + '…'}”"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
