"""Compares each struct and union that pahole lists in an ELF file with `abicheck show`.

Prints the counts, and then one line for each that differs."""
import collections
import json
import re
import subprocess
import sys

FIGURES = re.compile(r";\s*/\*\s*(\d+)(?::\s*(\d+))?\s+\d+\s*\*/")


def output(*command):
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def pahole_layouts(path):
    """Yields (name, size, offsets in bits). pahole prints no size for a union with no tag."""
    sizes = dict(line.split("\t")[:2] for line in output("pahole", "--sizes", path).splitlines())
    options = ["--anon_include", "--suppress_aligned_attribute", "--suppress_packed"]
    open_records = []
    for line in output("pahole", *options, path).splitlines():
        line = line.strip()
        if line.endswith("{"):
            if not open_records:
                name = line.split()[-2]
                size = sizes.get(name)
            open_records.append([])
        elif line.startswith("/* size: ") and len(open_records) == 1:
            size = re.search(r"\d+", line)[0]
        elif line.startswith("}"):
            members = open_records.pop()
            if not open_records:
                yield line.strip("}; ") or name, size and int(size), tuple(members)
            elif line.startswith("};"):
                open_records[-1] += members
                continue
        figures = FIGURES.search(line)
        if figures and open_records:
            open_records[-1].append(int(figures[1]) * 8 + int(figures[2] or 0))


def main(path):
    ours = collections.defaultdict(set)
    for shown in json.loads(output("abicheck", "show", "*", path, "--format", "json"))["types"]:
        offsets = tuple(member["offset_bits"] for member in shown["members"])
        ours[shown["name"]] |= {(shown["size_bytes"], offsets), (None, offsets)}
    listed = set(pahole_layouts(path))
    differing = [layout for layout in listed if layout[1:] not in ours[layout[0]]]
    print(f"{len(listed)} listed, {len(differing)} differ")
    for name, *figures in differing:
        print(f"{name}: pahole {figures}, abicheck {ours[name]}")


main(sys.argv[1])
