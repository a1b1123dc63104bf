"""The least that any checker in Python pays: parse a Task Master file and find its cycles, with no store."""

import json
import sys
from pathlib import Path

import networkx as nx

tasks = json.loads(Path(sys.argv[1]).read_bytes())["master"]["tasks"]
graph = nx.DiGraph((task["id"], other) for task in tasks for other in task["dependencies"])
print(sum(len(members) > 1 for members in nx.strongly_connected_components(graph)))
