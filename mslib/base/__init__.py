"""What every package needs: the error class, plurals, reading text and writing files."""

from mslib.base.errors import MslibError
from mslib.base.files import check_writable, fingerprint, is_ours, write_file
from mslib.base.text import decode_text, listed, plural

__all__ = [
    "MslibError",
    "check_writable",
    "decode_text",
    "fingerprint",
    "is_ours",
    "listed",
    "plural",
    "write_file",
]
