import json
import subprocess
import sys
from pathlib import Path


def test_killed_at_200_random_moments_it_starts_with_every_game_that_it_called_saved(tmp_path):
    command = [sys.executable, "-m", "tests.store.power_cuts", tmp_path, "200"]
    root = Path(__file__).parents[2]
    ended = subprocess.run(command, cwd=root, capture_output=True, text=True, timeout=300)
    assert ended.returncode == 0, ended.stderr
    met = json.loads(ended.stdout)
    assert met["kills"] == 200
    assert met["games"] > 100
    assert met["mid_write"] > 0
