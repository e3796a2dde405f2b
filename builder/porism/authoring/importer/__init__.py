"""LaTeX to a library: `porism import`.

    sources → reader → parser → outline → labels → prose → documents → destination
    files     macros    a tree   pages,    targets  Markdown   files     the root
              expanded           results

Nothing is written until every file is made and none of them is in the way.
"""

from porism.authoring.importer.plan import Plan, plan_import

__all__ = ["Plan", "plan_import"]
