"""Windows ignores a file's mode and lets it inherit its folder's access list, so a secret needs a list of its own."""

import logging
import sys
from pathlib import Path

logger = logging.getLogger(__name__)

if sys.platform == "win32":
    import ctypes
    from ctypes import byref, c_void_p, c_wchar_p

    _OWN_TOKEN = c_void_p(-4)
    _TOKEN_USER = 1
    _PROTECTED_ACCESS_LIST = ctypes.c_ulong(0x80000004)
    _security = ctypes.WinDLL("advapi32", use_last_error=True)
    _free = ctypes.WinDLL("kernel32").LocalFree

    def keep_to_this_user(path: Path) -> None:
        """The user is named outright, since a file made "as administrator" has a group for its owner."""
        descriptor = c_void_p()
        try:
            rules = f"D:P(A;;FA;;;{_this_user()})(A;;FA;;;SY)"
            _check(_security.ConvertStringSecurityDescriptorToSecurityDescriptorW(rules, 1, byref(descriptor), None))
            _check(_security.SetFileSecurityW(str(path), _PROTECTED_ACCESS_LIST, descriptor))
        except OSError as error:  # a memory stick has no access lists, and the sign-in must be saved all the same
            logger.warning("Other users of this computer may be able to read %s: %s", path.parent, error.strerror)
        finally:
            _free(descriptor)

    def _this_user() -> str:
        user, size, text = (c_void_p * 64)(), ctypes.c_ulong(), c_wchar_p()
        _check(_security.GetTokenInformation(_OWN_TOKEN, _TOKEN_USER, user, ctypes.sizeof(user), byref(size)))
        _check(_security.ConvertSidToStringSidW(c_void_p(user[0]), byref(text)))
        try:
            return str(text.value)
        finally:
            _free(text)

    def _check(succeeded: int) -> None:
        if not succeeded:
            raise ctypes.WinError(ctypes.get_last_error())

else:

    def keep_to_this_user(path: Path) -> None:
        """Elsewhere the mode that it was made with does that."""
