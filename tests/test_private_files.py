import ctypes
import re
import sys

from chatfleet.files import write_atomically


def others_may_read(path):
    if sys.platform != "win32":
        return bool(path.stat().st_mode & 0o077)
    security, access_list = ctypes.WinDLL("advapi32"), 4
    descriptor, size, rules = ctypes.create_string_buffer(4096), ctypes.c_ulong(), ctypes.c_wchar_p()
    assert security.GetFileSecurityW(str(path), access_list, descriptor, len(descriptor), ctypes.byref(size))
    to_text = security.ConvertSecurityDescriptorToStringSecurityDescriptorW
    assert to_text(descriptor, 1, access_list, ctypes.byref(rules), None)
    return len(set(re.findall(r";([\w-]+)\)", rules.value)) - {"SY"}) != 1


def test_a_private_file_is_its_owners_alone_even_in_place_of_an_open_one(tmp_path, caplog):
    path = tmp_path / "crédentials.toml"
    write_atomically(path, "open")
    path.chmod(0o644)
    assert others_may_read(path)
    write_atomically(path, "secret", private=True)
    assert (others_may_read(path), path.read_bytes(), caplog.text) == (False, b"secret", "")
