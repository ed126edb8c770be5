"""The wheel, installed in an environment of its own and used from outside the checkout."""

import site
import subprocess
import sys
import sysconfig
import venv
import zipfile
from pathlib import Path

import pytest
from playwright.sync_api import expect

from explorer.formats.lesson import lessons
from tests.browser.driver import ROOT, serve, settled

PACKAGES = ("classifiers", "datasets", "explorer", "pages")


def run(*command, folder):
    result = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=300)
    assert result.returncode == 0, result.stderr
    return result.stdout


@pytest.fixture(scope="module")
def elsewhere(tmp_path_factory):
    return tmp_path_factory.mktemp("elsewhere")


@pytest.fixture(scope="module")
def wheel(elsewhere):
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", ROOT, folder=elsewhere)
    return next(elsewhere.glob("*.whl"))


@pytest.fixture(scope="module")
def scripts(wheel, elsewhere):
    """An environment with the wheel and a stranger named `datasets`. It borrows our dependencies."""
    home = elsewhere / "environment"
    venv.create(home, symlinks=sys.platform != "win32")
    paths = sysconfig.get_paths("venv", {"base": home, "platbase": home})
    run(sys.executable, "-m", "pip", "--python", home, "install", "--no-deps", wheel, folder=elsewhere)
    library = Path(paths["purelib"])
    (library / "borrowed.pth").write_text("\n".join(site.getsitepackages()))
    (library / "datasets").mkdir()
    (library / "datasets" / "__init__.py").write_text("OWNER = 'stranger'")
    return Path(paths["scripts"])


def test_the_wheel_holds_everything_under_one_name(wheel):
    with zipfile.ZipFile(wheel) as archive:
        packed = {name for name in archive.namelist() if ".dist-info/" not in name}
    assert {name.split("/")[0] for name in packed} == {"boundary_explorer"}
    files = [path for package in PACKAGES for path in (ROOT / package).rglob("*.*")]
    wanted = [path.relative_to(ROOT).as_posix() for path in files if "__pycache__" not in path.parts]
    assert packed == {
        f"boundary_explorer/{name}" for name in [*wanted, "app.py", "launch.py", ".streamlit/config.toml"]
    }


def test_the_libraries_import_alone(scripts, elsewhere):
    program = """
import sys
from boundary_explorer.classifiers import GaussianClassifier
from boundary_explorer.datasets import BUILT_IN

print(sorted({"streamlit", "plotly", "sklearn", "datasets", "classifiers"} & set(sys.modules)))
iris = BUILT_IN["iris"].table()
data = iris.dataset(features=iris.numeric_columns)
print(GaussianClassifier().fit(data.X, data.y).score(data.X, data.y))

import datasets
print(datasets.OWNER)
"""
    assert run(scripts / "python", "-c", program, folder=elsewhere).split() == ["[]", "0.98", "stranger"]


def test_the_command_plays_a_lesson_from_any_folder(scripts, elsewhere, page):
    name, lesson = next(iter(lessons().items()))
    # The address, port and base path are all Streamlit's flags, which the command must pass on.
    with serve(command=[scripts / "boundary-explorer"], folder=elsewhere, base="course") as (address, _):
        page.goto(f"{address}/{lesson.topic.name}?lesson={name}")
        settled(page)
        expect(page.get_by_test_id("stage")).to_contain_text(lesson.title)
        # Only the packaged config.toml sets this size.
        expect(page.locator("html")).to_have_css("font-size", "15px")
