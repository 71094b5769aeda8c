"""Has CMake build the Python module. FOVEA_BUILD names a build folder to reuse."""

import os
import subprocess
import sys
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext


class CMakeBuild(build_ext):  # type: ignore[misc]
    def build_extension(self, extension: Extension) -> None:
        folder = os.environ.get("FOVEA_BUILD", self.build_temp)
        package = Path(self.get_ext_fullpath(extension.name)).resolve().parent
        for arguments in (
            [
                "-B",
                folder,
                "-DFOVEA_PYTHON=ON",
                f"-DPython_EXECUTABLE={os.path.realpath(sys.executable)}",
                "-S",
                ".",
            ],
            ["--build", folder, "--target", "_fovea", "--parallel", str(os.cpu_count())],
            ["--install", folder, "--component", "python", "--prefix", str(package)],
        ):
            subprocess.run(["cmake", *arguments], check=True)


setup(ext_modules=[Extension("fovea._fovea", [])], cmdclass={"build_ext": CMakeBuild})
