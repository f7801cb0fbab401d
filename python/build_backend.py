"""Builds the wheel for pip (PEP 517): the package, with the library and the program that CMake makes.

The wheel works with any Python on its platform, since it calls the library through ctypes. It has the exports that need
Cairo if the machine that builds it has Cairo. With `--config-settings bundle=yes`, on Debian, it holds Cairo too.
"""

import base64
import hashlib
import io
import platform
import re
import shutil
import subprocess
import sysconfig
import tarfile
import tempfile
import zipfile
from pathlib import Path

from bundling import bundle_libraries

Settings = dict[str, str] | None

PROJECT = Path(__file__).resolve().parent.parent
VERSION = re.findall(r"project\(lintel VERSION (\S+)", (PROJECT / "CMakeLists.txt").read_text("utf-8"))[0]
NAME = f"lintel-{VERSION}"
METADATA = f"""\
Metadata-Version: 2.1
Name: lintel
Version: {VERSION}
Summary: Generate, prove, run and export dungeons that cannot strand the player
License: MIT
Classifier: Topic :: Games/Entertainment
Classifier: Typing :: Typed
Requires-Python: >=3.10
"""


def run(*command: str | Path) -> None:
    subprocess.run(command, cwd=PROJECT, check=True)


def build_native(package: Path) -> None:
    if shutil.which("apt-get") and shutil.which("make"):
        run("make", "core-tools")
    if not shutil.which("cmake"):
        raise SystemExit("To build Lintel takes CMake, Ninja and a C++20 compiler: see docs/install.md.")
    run("cmake", "--preset", "wheel", "--log-level=WARNING")
    run("cmake", "--build", "build", "--target", "lintel", "lintel_library")
    run("cmake", "--install", "build", "--component", "wheel", "--prefix", package)
    if shutil.which("strip") and (package / "liblintel.so").exists():
        run("strip", package / "lintel", package / "liblintel.so")


def write_wheel(path: Path, folder: Path) -> None:
    record = f"{NAME}.dist-info/RECORD"
    lines = []
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as wheel:
        for file in sorted(filter(Path.is_file, folder.rglob("*"))):
            name, content = file.relative_to(folder).as_posix(), file.read_bytes()
            digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).decode().rstrip("=")
            lines.append(f"{name},sha256={digest},{len(content)}\n")
            wheel.write(file, name)
        wheel.writestr(record, "".join(lines) + f"{record},,\n")


def prepare_metadata_for_build_wheel(metadata_directory: str, config_settings: Settings = None) -> str:
    folder = Path(metadata_directory, f"{NAME}.dist-info")
    folder.mkdir()
    (folder / "METADATA").write_text(METADATA)
    (folder / "entry_points.txt").write_text("[console_scripts]\nlintel = lintel.__main__:main\n")
    shutil.copy(PROJECT / "LICENSE", folder)
    return folder.name


def build_wheel(wheel_directory: str, config_settings: Settings = None, metadata_directory: str | None = None) -> str:
    system = sysconfig.get_platform()
    with tempfile.TemporaryDirectory() as scratch:
        package = Path(scratch, "lintel")
        shutil.copytree(PROJECT / "python/lintel", package, ignore=shutil.ignore_patterns("__pycache__"))
        build_native(package)
        if (config_settings or {}).get("bundle") == "yes":
            bundle_libraries([package / "lintel", package / "liblintel.so"], package / "libraries")
            system = f"manylinux_{platform.libc_ver()[1]}_{platform.machine()}"
        tag = "py3-none-" + re.sub(r"[-.]", "_", system)
        about = Path(scratch, prepare_metadata_for_build_wheel(scratch), "WHEEL")
        about.write_text(f"Wheel-Version: 1.0\nGenerator: lintel\nRoot-Is-Purelib: false\nTag: {tag}\n")
        write_wheel(Path(wheel_directory, f"{NAME}-{tag}.whl"), Path(scratch))
    return f"{NAME}-{tag}.whl"


def build_sdist(sdist_directory: str, config_settings: Settings = None) -> str:
    files = subprocess.check_output(["git", "ls-files", "-z"], cwd=PROJECT).decode().split("\0")[:-1]
    with tarfile.open(Path(sdist_directory, f"{NAME}.tar.gz"), "w:gz") as archive:
        for file in files:
            archive.add(PROJECT / file, f"{NAME}/{file}")
        about = tarfile.TarInfo(f"{NAME}/PKG-INFO")
        about.size = len(METADATA)
        archive.addfile(about, io.BytesIO(METADATA.encode()))
    return f"{NAME}.tar.gz"
