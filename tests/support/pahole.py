"""Compares each struct and union that pahole lists in an ELF file with `abicheck show`.

Prints one line for each that differs, and then the counts."""
import collections
import json
import re
import subprocess
import sys

FIGURES = re.compile(r";\s*/\*\s*(\d+)(?::\s*(\d+))?\s+\d+\s*\*/")


def output(*command):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def pahole_offsets(path):
    """Yields each name with its members' offsets in bits, anonymous members flattened."""
    open_records = []
    for line in output("pahole", "--suppress_aligned_attribute", "--suppress_packed", path).splitlines():
        line = line.strip()
        figures = FIGURES.search(line)
        if line.endswith("{"):
            if not open_records:
                name = line.split()[1]
            open_records.append([])
        elif line.startswith("}"):
            members = open_records.pop()
            if not open_records:
                yield name, members
            elif line.startswith("};"):
                open_records[-1] += members
                continue
        if figures and open_records:
            open_records[-1].append(int(figures[1]) * 8 + int(figures[2] or 0))


def main(path):
    ours = collections.defaultdict(list)
    for shown in json.loads(output("abicheck", "show", "*", path, "--format", "json"))["types"]:
        offsets = [member["offset_bits"] for member in shown["members"]]
        ours[shown["name"]].append((shown["size_bytes"], offsets))
    sizes = collections.defaultdict(set)
    for line in output("pahole", "--sizes", path).splitlines():
        name, size, _ = line.split("\t")
        sizes[name].add(int(size))
    listed = list(pahole_offsets(path))
    differing = 0
    for name, offsets in listed:
        if not sizes[name] <= {size for size, _ in ours[name]} or not any(
            (size, offsets) in ours[name] for size in sizes[name]
        ):
            differing += 1
            print(f"{name}: pahole {sizes[name]} {offsets}, abicheck {ours[name]}")
    print(f"{len(listed)} listed, {differing} differ")


main(sys.argv[1])
