"""Importing this keeps OpenSSL out of the room process, which saves it 7 MB.

asyncio and aiohttp would load it, though the phones are served over plain HTTP. Both do without
it, and `hashlib` has Python's own SHA-1 and SHA-256.
"""

import sys

for _module in ("ssl", "_hashlib"):
    sys.modules.setdefault(_module, None)  # type: ignore[arg-type]
