"""The open rows of a labelled set."""

import json


def read(path):
    with open(path, encoding="utf-8") as file:
        return [json.loads(line) for line in file]


def aliases_of(row):
    return row["reference"] if isinstance(row["reference"], list) else [row["reference"]]


def labelled(folder, name):
    return [row for row in read(folder / f"{name}.jsonl") if row["label"] is not None]
