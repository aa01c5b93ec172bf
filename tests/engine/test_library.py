"""libcordon as `make install` leaves it, used from outside the checkout."""
import os
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import CORDON, ROOT

EXAMPLES = ROOT / "scripts/examples"


def run(*command, **options):
    return subprocess.check_output(list(map(str, command)), text=True, **options)


@pytest.fixture(scope="module")
def lib(tmp_path_factory):
    prefix = tmp_path_factory.mktemp("prefix")
    build = os.path.relpath(Path(CORDON).parent, ROOT)
    run("make", "-C", ROOT, "install", f"BUILD={build}", f"PREFIX={prefix}")
    return prefix / "lib"


@pytest.mark.parametrize("name, flag", [("libcordon.a", "-g"), ("libcordon.so", "-D")])
def test_it_exports_four_names(lib, name, flag):
    names = run("nm", flag, "--defined-only", "--format=just-symbols", lib / name).split()
    assert names == ["cordon_close", "cordon_open", "cordon_send", "cordon_stop"]


@pytest.mark.parametrize("static", [False, True])
def test_the_c_example_builds_with_pkg_config(lib, static):
    environment = dict(os.environ, PKG_CONFIG_PATH=lib / "pkgconfig", LD_LIBRARY_PATH=lib)
    flags = run("pkg-config", "--cflags", "--libs", *["--static"] * static, "cordon",
                env=environment).split()
    run("cc", "-std=c99", "-pedantic", "-Werror", EXAMPLES / "library.c", *["-static"] * static,
        *flags)
    assert "Black (X) 3, White (O) 3. Black to move." in run("./a.out", env=environment)


def test_the_python_example_plays(lib):
    assert "White to move." in run(sys.executable, EXAMPLES / "library.py", lib / "libcordon.so")
