"""QEMU's machine protocol: what can be done to the emulated Pi from outside."""

import json
import re

from PIL import Image


class Monitor:
    def __init__(self, connection, folder):
        self._stream = connection.makefile("rw")
        self.picture = folder / "display.ppm"  # the latest photograph
        self._stream.readline()
        self.call("qmp_capabilities")

    def call(self, command, **arguments):
        print(
            json.dumps({"execute": command, "arguments": arguments}), file=self._stream, flush=True
        )
        while "event" in (answer := json.loads(self._stream.readline())):
            pass
        assert "return" in answer, answer
        return answer["return"]

    def photograph(self):
        """Return what the emulated display shows."""
        self.call("screendump", filename=str(self.picture))
        with Image.open(self.picture) as picture:
            return picture.convert("RGB")

    def why_it_ended(self):
        """Once QEMU has gone, return the reason that it gave, if any."""
        events = map(json.loads, self._stream)
        return next((e["data"]["reason"] for e in events if e.get("event") == "SHUTDOWN"), None)

    def plug_in_network(self):
        if "lan" not in self._human("info network"):
            self.call("netdev_add", type="user", id="lan", restrict=True)
            self.call("device_add", driver="usb-net", port="1", netdev="lan")

    def forward(self, guest_port):
        """Return a port on this machine's 127.0.0.1 that leads to one of the guest's."""
        self._human(f"hostfwd_add lan tcp:127.0.0.1:0-:{guest_port}")
        listening = rf"HOST_FORWARD\]\s+\d+\s+127\.0\.0\.1\s+(\d+)\s+\S+\s+{guest_port}\s"
        return int(re.findall(listening, self._human("info usernet"))[0])

    def _human(self, line):
        return self.call("human-monitor-command", **{"command-line": line})
