"""Small pieces of the sentences in notes and errors."""


def quoted(value: object, longest: int = 60) -> str:
    text = str(value)
    return f"“{text if len(text) <= longest else text[:longest] + '…'}”"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
