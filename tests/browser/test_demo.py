"""`make demo`."""

import os
import subprocess
import sys
from urllib.request import urlopen

import pytest

from tests.browser.reader import PROJECT

pytestmark = pytest.mark.browser

DEMO = [sys.executable, "-m", "tools.demo"]
ANY_PORT = {"SPINGLASS_PORT": "0", "SPINGLASS_WORKERS": "1"}


@pytest.mark.usefixtures("chromium")  # for its skip
def test_the_demo_marks_the_sample_and_opens_a_card(tmp_path):
    picture = tmp_path / "demo.png"
    subprocess.run([*DEMO, "--screenshot", picture], cwd=PROJECT, env=os.environ | ANY_PORT, check=True)
    assert picture.read_bytes().startswith(b"\x89PNG")


def test_without_a_browser_the_demo_keeps_serving_and_says_what_to_do():
    environment = (
        os.environ | ANY_PORT | {"SPINGLASS_TEST_CHROMIUM": "absent", "SPINGLASS_TEST_FIREFOX": "absent"}
    )
    with subprocess.Popen(DEMO, cwd=PROJECT, env=environment, stdout=subprocess.PIPE, text=True) as demo:
        try:
            advice = next(line for line in demo.stdout if "Load the extension as described" in line)
            with urlopen(advice.split()[-1]) as article:
                assert b"The Halden Courier" in article.read()
        finally:
            demo.terminate()
    assert demo.returncode == 0
