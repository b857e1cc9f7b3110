"""Reading files however an editor saved them, and writing them whole or not at all."""

import codecs
import os
import time
from pathlib import Path

from chatfleet.windows_access import keep_to_this_user

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_LOCKED_FILE_WAITS = (0.02, 0.05, 0.1, 0.3)


def decode_text(raw: bytes) -> str:
    """Text with plain line ends, from UTF-8, UTF-16, UTF-32 or Windows' Western code page."""
    encoding = next((name for mark, name in _MARKS if raw.startswith(mark)), None)
    if encoding is None and b"\0" in raw[:2]:
        encoding = "utf-16-be" if raw[0] == 0 else "utf-16-le"
    try:
        text = raw.decode(encoding or "utf-8")
    except UnicodeDecodeError:
        text = raw.removeprefix(codecs.BOM_UTF8).decode("cp1252", errors="replace")
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")


def write_atomically(path: Path, content: str | bytes, *, private: bool = False) -> None:
    """Replaces `path` in one step. A private file is readable by its owner only."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    mode = 0o600 if private else 0o666
    try:
        with open(draft, "wb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            if private:
                keep_to_this_user(draft)
            file.write(content.encode() if isinstance(content, str) else content)
            file.flush()
            os.fsync(file.fileno())
        replace_patiently(draft, path)
    finally:
        draft.unlink(missing_ok=True)


def replace_patiently(source: Path, target: Path) -> None:
    """Renames over `target`, waiting out the brief locks that virus scanners take on Windows."""
    for wait in _LOCKED_FILE_WAITS:
        try:
            source.replace(target)
            return
        except PermissionError:
            time.sleep(wait)
    source.replace(target)
