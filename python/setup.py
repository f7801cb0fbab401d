"""Builds the shared library with the project's own `make`, and puts it in the wheel."""

import shutil
import subprocess
import sysconfig
from pathlib import Path

from setuptools import Distribution, setup
from setuptools.command.build_py import build_py

try:
    from setuptools.command.bdist_wheel import bdist_wheel
except ImportError:
    from wheel.bdist_wheel import bdist_wheel

PROJECT = Path(__file__).resolve().parent.parent


class BuildWithLibrary(build_py):
    def run(self) -> None:
        super().run()
        subprocess.run(["make", "-C", PROJECT, "library"], check=True)
        package = Path(self.build_lib, "lintel")
        library = next(path for path in (PROJECT / "build").glob("liblintel.*") if path.suffix in (".so", ".dylib"))
        shutil.copy(library, package)
        shutil.copy(PROJECT / "LICENSE", package)


class PlatformDistribution(Distribution):
    def has_ext_modules(self) -> bool:
        return True


class AnyPythonWheel(bdist_wheel):
    """ctypes ties the wheel to a platform, but not to a version of Python."""

    def get_tag(self) -> tuple[str, str, str]:
        return "py3", "none", sysconfig.get_platform().replace("-", "_").replace(".", "_")


setup(distclass=PlatformDistribution, cmdclass={"build_py": BuildWithLibrary, "bdist_wheel": AnyPythonWheel})
