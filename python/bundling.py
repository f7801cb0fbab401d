"""Makes a wheel stand alone on any Linux: copies in each library that it needs, but for the C and C++ runtimes.

auditwheel does the like, but leaves out GLib and X11, which a server or a container often lacks.
"""

import re
import shutil
import subprocess
from pathlib import Path

RUNTIMES = re.compile(r"lib(c|m|dl|rt|pthread|resolv|stdc\+\+|gcc_s)\.so")


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def private(name: str) -> str:
    """Under its own name, a copy would stand in for the system's library in the rest of the user's program."""
    return name.replace(".so", "-lintel.so", 1)


def bundle_libraries(files: list[Path], folder: Path) -> None:
    needed = dict(re.findall(r"(\S+) => (/\S+)", output_of("ldd", *files)))
    bundled = {name: Path(path).resolve() for name, path in needed.items() if not RUNTIMES.match(name)}
    (folder / "copyright").mkdir(parents=True)
    copies = []
    for name, path in bundled.items():
        copies.append(Path(shutil.copy(path, folder / private(name))))
        output_of("patchelf", "--set-soname", private(name), copies[-1])
        package = output_of("dpkg-query", "--search", f"*/{path.name}").partition(":")[0]
        shutil.copy(f"/usr/share/doc/{package}/copyright", folder / "copyright" / package)
    # The notices refer to these by name.
    shutil.copytree("/usr/share/common-licenses", folder / "copyright/common-licenses")

    renamings = [word for name in bundled for word in ("--replace-needed", name, private(name))]
    for file in (*files, *copies):
        output_of("patchelf", *renamings, file)
        output_of("patchelf", "--set-rpath", "$ORIGIN" if file in copies else f"$ORIGIN/{folder.name}", file)
