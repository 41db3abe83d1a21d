"""The language in use. Both wordings of a text stand side by side where it is shown."""

LANGUAGES = ("en", "ja")

_japanese = False


def set_language(code: str) -> None:
    global _japanese
    _japanese = code == "ja"


def tr(english: str, japanese: str) -> str:
    return japanese if _japanese else english
