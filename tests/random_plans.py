"""Seeded random plans in plangraph's format, and the same plans as networkx graphs."""

import random

import networkx as nx


def random_plan(seed, *, acyclic=False):
    chance = random.Random(seed)
    ids = [f"n{number}" for number in range(chance.randint(2, 30))]
    dependencies, parents = chance.choice([0.4, 0.8, 1.5]), chance.choice([0, 0.4, 0.8])
    backward = 0 if acyclic else chance.choice([0, 0.1, 0.5])

    def others(position, mean):
        count = int(mean) + (chance.random() < mean % 1) + (mean > 0 and chance.random() < 0.1)
        pools = (ids if chance.random() < backward else ids[:position] for _ in range(count))
        return sorted({chance.choice(pool) for pool in pools if pool})

    nodes = [
        {
            "id": id,
            "status": chance.choice(["open"] * 8 + ["done", "dropped"]),
            "depends_on": others(position, dependencies),
            "parent": others(position, parents),
        }
        for position, id in enumerate(ids)
    ]
    chance.shuffle(nodes)
    return {"nodes": nodes}


def graph_of(plan, field):
    """An edge from each node to each id in its `depends_on`, or in its `parent`."""
    graph = nx.DiGraph()
    graph.add_nodes_from(node["id"] for node in plan["nodes"])
    graph.add_edges_from((node["id"], other) for node in plan["nodes"] for other in node.get(field, ()))
    return graph


def loops_of(graph):
    components = nx.strongly_connected_components(graph)
    return [members for members in components if len(members) > 1 or graph.has_edge(*[*members] * 2)]


def levels_of(graph):
    in_loops = set().union(*loops_of(graph))
    unplaced = in_loops.union(*(nx.ancestors(graph, member) for member in in_loops))
    generations = nx.topological_generations(graph.subgraph(graph.nodes - unplaced).reverse())
    return dict.fromkeys(unplaced) | {id: level for level, ids in enumerate(generations) for id in ids}


def schedule_of(plan):
    """An edge from each start or finish of an open item to each event that it comes after."""
    is_open = {node["id"] for node in plan["nodes"] if node["status"] == "open"}

    def links(field):
        graph = graph_of(plan, field)
        loop = {member: number for number, members in enumerate(loops_of(graph)) for member in members}
        return [(a, b) for a, b in graph.edges if {a, b} <= is_open and (a not in loop or loop[a] != loop.get(b))]

    order = nx.DiGraph(((id, "finish"), (id, "start")) for id in is_open)
    order.add_edges_from(((waiter, "start"), (first, "finish")) for waiter, first in links("depends_on"))
    for child, parent in links("parent"):
        order.add_edges_from([((child, "start"), (parent, "start")), ((parent, "finish"), (child, "finish"))])
    return order
