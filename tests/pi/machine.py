"""An emulated Pi under QEMU, with a root shell on its console."""

import os
import re
import socket
import subprocess
from base64 import b64decode, b64encode
from contextlib import ExitStack, contextmanager

from tests.pi import image
from tests.pi.wiring import Wiring

ANSWER = re.compile(rb"<<(\d+) (\S*)>>")
PATIENCE_SECONDS = 360
KERNEL_FLAGS = "console=ttyS1 8250.nr_uarts=2 quiet panic=-1 systemd.show_status=0"


class Pi:
    def __init__(self, console, wiring, serial_url):
        self.wiring = wiring
        self.serial_url = serial_url  # the far end of /dev/ttyAMA0, for one client at a time
        self._console = console
        self._answer()

    def run(self, command):
        """Run a shell command as root, and return its output. It must succeed."""
        self._console.sendall(b64encode(command.encode()) + b"\n")
        status, output = self._answer()
        assert status == 0, f"`{command}` ended with {status}:\n{output}"
        return output

    def _answer(self):
        heard = b""
        while not (answer := ANSWER.search(heard)):
            try:
                more = self._console.recv(1 << 16)
            except TimeoutError:
                more = b""
            assert more, f"The guest went quiet after:\n{heard.decode(errors='replace')}"
            heard += more
        return int(answer[1]), b64decode(answer[2]).decode()


@contextmanager
def boot(folder):
    with ExitStack() as stack:
        keep = stack.enter_context
        uart = keep(socket.create_server(("127.0.0.1", 0)))
        url = f"socket://127.0.0.1:{uart.getsockname()[1]}"
        console, its_console = map(keep, socket.socketpair())
        qtest, its_qtest = map(keep, socket.socketpair())
        trace, its_trace = os.pipe()
        # fmt: off
        command = [
            "qemu-system-aarch64", "-M", "raspi3b", "-accel", "tcg", "-no-reboot",
            "-display", "none", "-monitor", "none",
            "-kernel", image.KERNEL, "-append", KERNEL_FLAGS,
            "-dtb", image.device_tree(folder), "-initrd", image.initramfs(folder),
            "-chardev", f"socket,id=uart,fd={uart.fileno()},server=on,wait=off,nodelay=on",
            "-chardev", f"socket,id=console,fd={its_console.fileno()}",
            "-chardev", f"socket,id=pins,fd={its_qtest.fileno()}",
            "-serial", "chardev:uart", "-serial", "chardev:console",
            "-object", "qtest,id=qtest,chardev=pins,log=none",
            "-trace", "memory_region_ops_write", "-D", f"/dev/fd/{its_trace}",
        ]
        # fmt: on
        ends = [uart, its_console, its_qtest]
        dies_with_us = ["setpriv", "--pdeathsig", "KILL"]
        passed = [its_trace, *(end.fileno() for end in ends)]
        qemu = keep(subprocess.Popen(dies_with_us + command, pass_fds=passed))
        stack.callback(qemu.kill)
        os.close(its_trace)
        for end in ends:
            end.close()
        console.settimeout(PATIENCE_SECONDS)
        yield Pi(console, Wiring(os.fdopen(trace, "rb", buffering=0), qtest), url)
