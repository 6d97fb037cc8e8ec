"""The stream to the TV, with a script in place of `aplay`."""

import asyncio

from dicetower.room.sound.mixer import Mixer
from dicetower.room.tv import speaker


def test_a_player_that_fails_is_reported_once_and_tried_again(tmp_path, monkeypatch, caplog):
    (aplay := tmp_path / "aplay").write_text(f"#!/bin/sh\necho >>{tmp_path}/runs\necho busy >&2\n")
    aplay.chmod(0o755)
    (runs := tmp_path / "runs").touch()
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(speaker, "LOOK_SECONDS", 0.01)
    monkeypatch.setattr(speaker, "RETRY_SECONDS", 0)

    async def listen():
        serving = asyncio.create_task(speaker.serve(Mixer(), lambda: "default"))
        while len(runs.read_text()) < 3 and not serving.done():
            await asyncio.sleep(0.01)
        assert serving.cancel()

    asyncio.run(listen())
    assert caplog.messages == ["The TV has no sound: busy"]


def test_a_player_that_complains_and_ends_later_is_quoted(tmp_path, monkeypatch, caplog):
    (aplay := tmp_path / "aplay").write_text("#!/bin/sh\necho busy >&2\n/bin/sleep 0.1\n")
    aplay.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(speaker, "LOOK_SECONDS", 0.01)

    async def listen():
        serving = asyncio.create_task(speaker.serve(Mixer(), lambda: "default"))
        while not (caplog.messages or serving.done()):
            await asyncio.sleep(0.01)
        serving.cancel()

    asyncio.run(listen())
    assert caplog.messages == ["The TV has no sound: busy"]
