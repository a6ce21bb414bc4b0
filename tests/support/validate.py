"""Usage: validate.py SCHEMA FILE...  Exits 1 unless each YAML or JSON file meets the schema."""

import json
import sys

import jsonschema
import yaml

with open(sys.argv[1], encoding="utf-8") as file:
    schema = json.load(file)
for path in sys.argv[2:]:
    with open(path, encoding="utf-8") as file:
        try:
            jsonschema.validate(yaml.safe_load(file), schema)
        except jsonschema.ValidationError as error:
            sys.exit(f"{path}: {error.message}")
