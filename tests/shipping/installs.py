"""Each way of getting the committed cordon gives one that plays. `make test-install` runs this."""
import shutil
import subprocess
from pathlib import Path

import pytest
from conftest import ROOT


def run(*command, **options):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, **options).stdout


def clone():
    run("git", "clone", "-q", ROOT.as_uri(), "source")


def from_clone(root):
    clone()
    run("make", "-C", "source", "install", "PREFIX=/usr", f"DESTDIR={root}")


def from_tarball(root):
    clone()
    run("make", "-C", "source", "dist")
    Path("source/unpacked").mkdir()
    run("tar", "-xf", *Path("source/build").glob("*.tar.gz"), "-C", "source/unpacked",
        "--strip-components=1")
    run("make", "-C", "source/unpacked", "install", "PREFIX=/usr", f"DESTDIR={root}")


def from_package(root):
    clone()
    run("make", "-C", "source", "deb")
    run("dpkg-deb", "--extract", *Path("source/build").glob("*.deb"), root)


@pytest.mark.parametrize("install", [from_clone, from_tarball, from_package])
def test_it_plays_both_games_with_no_other_file(install, tmp_path):
    usr = tmp_path / "root/usr"
    install(usr.parent)
    shutil.rmtree("source")
    replies = run(usr / "bin/cordon", "--move-time", "0.1", cwd="/", env={},
                  input="genmove b\nset_game Dots\ncordon-start cross\ngenmove b\n").split()
    assert replies[1] in ("d3", "c4", "f5", "e6") and "-" in replies[-1] and "?" not in replies
    assert list(usr.glob("share/man/man6/cordon.6*"))
    assert run("bash", "-c", """. "$1/share/bash-completion/completions/cordon"
               COMP_WORDS=(cordon rev) COMP_CWORD=1
               _cordon "$1/bin/cordon" && echo "${COMPREPLY[@]}" """, "-", usr) == "review\n"
