"""The dependency graph in formats that other programs read. An edge runs to what uses a result."""

import networkx as nx
from msgspec import json

from porism.library.graphs import Graph


def around(graph: Graph, id: str) -> Graph:
    """One result, with all that it rests on and all that rests on it."""
    part = graph.copy()
    part.remove_nodes_from(set(graph) - {id} - nx.ancestors(graph, id) - nx.descendants(graph, id))
    return part


def node_link_json(graph: Graph) -> str:
    """What `networkx.node_link_graph(data, edges="edges")` reads. The text is deterministic."""
    return json.encode(nx.node_link_data(graph, edges="edges")).decode() + "\n"


def graphml(graph: Graph) -> str:
    lines = nx.generate_graphml(graph, encoding="utf-8")
    return "\n".join(['<?xml version="1.0" encoding="utf-8"?>', *lines, ""])


def dot(graph: Graph) -> str:
    lines = ["strict digraph library {", "  node [shape=box];"]
    for id, fields in graph.nodes(data=True):
        # Graphviz reads entities in a label, so a title's own ampersand has to be one.
        shown = fields | {"label": fields["title"].replace("&", "&amp;")}
        pairs = ", ".join(f"{key}={_quoted(value)}" for key, value in shown.items())
        lines.append(f"  {_quoted(id)} [{pairs}];")
    lines += (f"  {_quoted(dep)} -> {_quoted(user)};" for dep, user in graph.edges)
    return "\n".join([*lines, "}", ""])


def _quoted(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'
