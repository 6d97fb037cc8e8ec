"""Fails unless the installed `dicetower-sim` serves every file of the checkout's page."""

import subprocess
import sys
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

table_page = Path(sys.argv[1]) / "host/dicetower_host/sim/web/static"
phone_page = Path(sys.argv[1]) / "firmware/dicetower/room/phones/page"
command = [str(Path(sys.executable).with_name("dicetower-sim")), "--no-browser", "--port", "0"]
with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as simulator:
    try:
        assert simulator.stdout
        url = simulator.stdout.readline().split()[-1]
        files = sorted([*table_page.glob("*.*"), *phone_page.glob("*.*")])
        for file in files:
            name = {"index.html": "", "tv.html": "tv"}.get(file.name, file.name)
            served = build_opener(ProxyHandler({})).open(url + name, timeout=120).read()
            assert served == file.read_bytes(), file.name
        words = build_opener(ProxyHandler({})).open(url + "catalogues.js", timeout=120).read()
        assert "Comment jouer" in words.decode(), "The page's catalogues are not installed."
        print(f"Served all {len(files)} files of the page.")
    finally:
        simulator.terminate()
