import os
import select
import termios
from contextlib import closing

import pytest

from dicetower.link.uart import READS_BETWEEN_TRIES, Uart
from dicetower_host.hil.port import LinkError, SerialPort


@pytest.fixture
def line():
    far, near = os.openpty()
    with open(far, "r+b", buffering=0) as far_end, open(near, "rb", buffering=0) as near_end:  # noqa: PTH123
        yield far_end, near_end, os.ttyname(near)


def test_every_byte_passes_unchanged_and_none_is_echoed(line):
    far, near, device = line
    every = bytes(range(256))
    with closing(Uart(device)) as uart:
        assert uart.read() == b""
        far.write(every)
        heard = b""
        while len(heard) < len(every) and select.select([near], [], [], 10)[0]:
            heard += uart.read()
        assert heard == every
        assert uart.write(b"\n") == 1
        assert far.read(999) == b"\n"


def test_a_full_buffer_and_a_hang_up_neither_wait_nor_raise(line):
    far, _, device = line
    with closing(Uart(device)) as uart:
        assert 0 in [uart.write(bytes(4096)) for _ in range(100)]
        far.close()
        assert (uart.read(), uart.write(b"lost")) == (b"", 4)


def test_a_port_that_refuses_its_settings_costs_only_the_link(line, monkeypatch, caplog):
    def refuse(*_):
        raise termios.error(5, "Input/output error")

    monkeypatch.setattr(termios, "tcsetattr", refuse)
    with closing(Uart(line[2])) as uart:
        assert (uart.read(), uart.write(b"lost")) == (b"", 4)
    assert "no serial link" in caplog.text


@pytest.mark.parametrize("url", ["loop://?logging=loud", "hwgrep://(", "socket://", os.devnull])
def test_the_laptops_end_has_one_error_for_whatever_pyserial_cannot_open(url):
    with pytest.raises(LinkError, match="Cannot open"):
        SerialPort(url).read()


def test_a_port_that_appears_after_the_start_is_taken_up(line, tmp_path):
    far, _, device = line
    with closing(Uart(str(tmp_path / "serial0"))) as uart:
        (tmp_path / "serial0").symlink_to(device)
        for _ in range(READS_BETWEEN_TRIES):
            uart.read()
        uart.write(b"here")
        assert far.read(99) == b"here"
