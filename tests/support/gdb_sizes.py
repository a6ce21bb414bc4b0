"""Run by gdb on a library: holds each size in shown.json against gdb's, and prints what differs."""
import json
import re

import gdb


def key(name):
    """The two spell a template's arguments with other spaces, and put const in other places."""
    return re.sub(r"\bconst\b|\s", "", name)


theirs = {}
for name in set(re.findall(r"^\d*:?\t(?!typedef)(.*);$", gdb.execute("info types .", to_string=True), re.M)):
    gdb.execute("set language " + ("c" if re.match(r"(struct|union) \w+$", name) else "c++"), to_string=True)
    try:
        theirs.setdefault(key(re.sub(r"^(struct|union) ", "", name)), set()).add(gdb.lookup_type(name).sizeof)
    except gdb.error:
        pass
ours = {}
with open("shown.json", encoding="utf-8") as file:
    for each in json.load(file)["types"]:
        if each["kind"] in ("struct", "union"):
            ours.setdefault(key(each["name"]), set()).add(each["size_bytes"])
for name, sizes in ours.items():
    print("unnamed:" if name not in theirs else "equal:" if theirs[name] <= sizes else "differs:", name, sizes)
