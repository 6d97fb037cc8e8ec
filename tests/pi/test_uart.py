import socket
from urllib.parse import urlsplit


def test_the_uart_reaches_the_host_both_ways(pi):
    url = urlsplit(pi.serial_url)
    with socket.create_connection((url.hostname, url.port), timeout=60) as link:
        echo = 'echo ready; read -r line; echo "heard $line"'
        pi.run(f"(stty raw -echo; {echo}) 0<>/dev/ttyAMA0 >&0 2>&0 &")
        with link.makefile("rb") as lines:
            assert lines.readline() == b"ready\n"
            link.sendall(b"hello\n")
            assert lines.readline() == b"heard hello\n"
