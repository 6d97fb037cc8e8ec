"""Good inputs, a little spoilt. For a long run: FUZZ_TIMES=100 pytest tests/fuzz"""

import json
import os
from copy import deepcopy

from hypothesis import settings
from hypothesis import strategies as st

ODD_VALUES = [
    *(None, True, False, 0, 1, -1, 2, 6, 7, 0.5, 1.0, 2**31, 2**53, 10**400, 1e308),
    *(float("nan"), float("inf"), "", "1", "roll", "start", "pig", "\ud800", "\x1b[2J\n", "é" * 99),
    *([], [[]], [1], [1, 1], [None], ["pig", "pig"], {}, {"1": 1}, [{}]),
]
ODD_BYTES = [
    *(bytes([byte]) for byte in b"\0\r\n\t \"'\\[]{},.:=#-_09e\xff\xd2"),
    *(b"\xef\xbb\xbf", b"\\ud800", b'"""', b"nan", b"1e999", b"1979-05-27", "²٣İ“".encode()),
    *(b"9" * 5000, b"0x" + b"f" * 5000, b"[" * 2000, b"{a=" * 500, b"a." * 2000),
]


def examples(count):
    return settings(max_examples=count * int(os.environ.get("FUZZ_TIMES", "1")))


def _places(value):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from _places(value[key])


def spoil(value, random):
    """Return JSON's value with one part dropped, doubled, or swapped for another or an odd one."""
    root = [deepcopy(value)]
    places = list(_places(root))
    (parent, key), (other, other_key) = random.choice(places), random.choice(places)
    match random.randrange(6):
        case 0 if parent is not root:
            del parent[key]
        case 1 if isinstance(parent, list):
            parent.append(deepcopy(parent[key]))
        case 2:
            parent[key] = deepcopy(other[other_key])
        case _:
            parent[key] = deepcopy(random.choice(ODD_VALUES))
    return root[0]


def scratch(data, random):
    """Return the bytes with a few runs of them dropped or replaced."""
    for _ in range(random.randint(1, 3)):
        at = random.randint(0, len(data))
        end = at + random.choice((0, 0, 1, 2, 9))
        data = data[:at] + random.choice((b"", *ODD_BYTES)) + data[end:]
    return data


randoms = st.randoms(use_true_random=True)  # seeded by Hypothesis, and even over a long input


def damaged_json(*good):
    def damage(value, random):
        if random.random() < 0.25:
            return scratch(json.dumps(value).encode(), random)
        return json.dumps(spoil(value, random)).encode()

    return st.builds(damage, st.sampled_from(good), randoms)
