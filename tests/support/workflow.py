"""Usage: workflow.py FILE JOB [TARGET]  Runs the commands of a GitHub or GitLab job here.

Every job shares the current folder, so the steps that check out, install or move artifacts are
left out. Exits with the status of the first command that fails."""

import os
import re
import subprocess
import sys
import tempfile

import yaml


def load(path):
    with open(path, encoding="utf-8") as file:
        return yaml.safe_load(file)


def expand(text, context):
    return re.sub(r"\$\{\{ (\S+) \}\}", lambda match: context[match[1]], text)


def bash(script, variables):
    with tempfile.NamedTemporaryFile("r") as added:
        variables = {**os.environ, **variables, "GITHUB_PATH": added.name}
        status = subprocess.call(["bash", "-eo", "pipefail", "-c", script], env=variables)
        os.environ["PATH"] = ":".join([*added.read().splitlines(), os.environ["PATH"]])
    if status:
        sys.exit(status)


def run_steps(steps, context, variables):
    for step in steps:
        if "run" in step and step.get("name") != "Install packages":
            own = {name: expand(value, context) for name, value in step.get("env", {}).items()}
            bash(expand(step["run"], context), {**variables, **own})
        elif step.get("uses", "").startswith("./"):
            action = load(step["uses"] + "/action.yml")
            inputs = {
                "inputs." + name: expand(step["with"].get(name, spec["default"]), context)
                for name, spec in action["inputs"].items()
            }
            folder = {"GITHUB_ACTION_PATH": os.path.abspath(step["uses"])}
            run_steps(action["runs"]["steps"], inputs, {**variables, **folder})


document = load(sys.argv[1])
if "jobs" in document:
    run_steps(
        document["jobs"][sys.argv[2]]["steps"],
        {"matrix.target": "".join(sys.argv[3:]), "github.base_ref": "main"},
        {"GITHUB_STEP_SUMMARY": os.path.abspath("summary.md")},
    )
else:
    bash("\n".join(document[sys.argv[2]]["script"]), {})
