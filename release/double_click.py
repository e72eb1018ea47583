"""Where the executable begins. With no arguments it is `melee-sidecar app`."""

import ctypes
import multiprocessing
import os
import sys

from sidecar.cli import main

# A process that plays fights for `compare` is this program too, and gets no farther.
multiprocessing.freeze_support()

# PyInstaller points the loader at the libraries that it unpacked, and a browser that we start must not inherit that.
if sys.platform == "win32":
    ctypes.windll.kernel32.SetDllDirectoryW(None)
elif (original := os.environ.get("LD_LIBRARY_PATH_ORIG")) is not None:
    os.environ["LD_LIBRARY_PATH"] = original
else:
    os.environ.pop("LD_LIBRARY_PATH", None)

main(sys.argv[1:] or ["app"], prog_name="melee-sidecar")
