"""The dependency graph in formats that other programs read. An edge runs to what uses a result."""

import json

from porism.library import Library


def node_link_json(library: Library) -> str:
    """What `networkx.node_link_graph(data, edges="edges")` reads. The text is deterministic."""
    import networkx as nx

    data = nx.node_link_data(library.graph, edges="edges")
    return json.dumps(data, ensure_ascii=False, separators=(",", ":")) + "\n"


def graphml(library: Library) -> str:
    import networkx as nx

    lines = nx.generate_graphml(library.graph, encoding="utf-8")
    return "\n".join(['<?xml version="1.0" encoding="utf-8"?>', *lines, ""])


def dot(library: Library) -> str:
    lines = ["strict digraph library {", "  node [shape=box];"]
    for id, fields in library.graph.nodes(data=True):
        # Graphviz reads entities in a label, so a title's own ampersand has to be one.
        shown = fields | {"label": fields["title"].replace("&", "&amp;")}
        pairs = ", ".join(f"{key}={_quoted(value)}" for key, value in shown.items())
        lines.append(f"  {_quoted(id)} [{pairs}];")
    lines += (f"  {_quoted(dep)} -> {_quoted(user)};" for dep, user in library.graph.edges)
    return "\n".join([*lines, "}", ""])


def _quoted(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'
