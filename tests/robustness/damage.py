"""Seeded damage to a file: to its bytes, or to its values so that it still parses."""

import json
import re

import yaml

ODD_VALUES = [
    *(None, True, False, 0, -1, 1.5, 1e308, 2**70, "", " ", "0", "a.b", "\0", "\ud800", "x" * 900, "../../x", "TBD"),
    *([], [None], [[]], [{}], [1, "a", True], [{"id": []}], {}, {"": None}, {"id": {"id": 1}}, {"a": [{"b": 2}]}),
]
JUNK = [
    *(b"\0", b"\xff", b"\xef\xbb\xbf", b"\r", b"\n\n", b"\t", b'"', b"'", b"\\", b"{", b"}", b"[", b"]", b",", b": "),
    *(b"\n---\n", b"\n```\n", b"\n<<<<<<< ours\n", b"&a ", b"*a ", b"!!python/object ", b"|", b"# ", b"- ", b"-->"),
    *(b"1e999", b"NaN", b"\\ud800", b"\xe2\x80\xa8", b"\xc2\xb2", b"9" * 5000, b"((((", b"<!--", b"%", b"[[", b" = "),
]


def damaged(path, chance):
    """The file's new content. None stands for a file that is gone."""
    data = path.read_bytes()
    if path.suffix in (".json", ".yaml", ".yml") and chance.random() < 0.7:
        return _with_odd_values(yaml.safe_load(data) if path.suffix != ".json" else json.loads(data), chance)
    lines = data.splitlines(keepends=True) or [b""]
    if path.suffix in (".jsonl", ".ndjson") and chance.random() < 0.7:
        place = chance.randrange(len(lines))
        lines[place] = _with_odd_values(json.loads(lines[place].strip() or "{}"), chance) + b"\n"
        return b"".join(lines)
    if chance.random() < 0.05:
        return None
    for _ in range(chance.randint(1, 4)):
        place = chance.randrange(len(lines))
        lines[place] = _damaged_line(lines[place], lines, chance)
    return b"".join(lines[: chance.randrange(len(lines))] if chance.random() < 0.1 else lines)


def _damaged_line(line, lines, chance):
    cut, odd = chance.randint(0, len(line)), json.dumps(chance.choice(ODD_VALUES)).encode()
    return chance.choice(
        [
            b"",
            line * 2,
            line[:cut],
            chance.choice(lines),
            line[:cut] + chance.choice(JUNK) + line[cut:],
            re.sub(rb"(?<=[:=] ).*", lambda _: odd, line, count=1),
        ]
    )


def _with_odd_values(document, chance):
    holder = [document]
    for _ in range(chance.randint(1, 5)):
        places = list(_places(holder))
        container, key = chance.choice(places)
        if container is not holder and chance.random() < 0.15:
            del container[key]
        else:
            other, other_key = chance.choice(places)
            value = other[other_key] if chance.random() < 0.2 else chance.choice(ODD_VALUES)
            container[key] = json.loads(json.dumps(value, default=str))
    return json.dumps(holder[0], default=str).encode()


def _places(value):
    for key in list(value) if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from _places(value[key])
