"""MkDocs's sitemap knows only its own pages."""

import gzip
from html import escape
from pathlib import Path

from porism.build.site import Site


def complete(site_dir: Path, site: Site) -> None:
    file, host = site_dir / "sitemap.xml", site.host
    if not host.url or not file.exists():
        return
    urls = "".join(
        f"<url><loc>{escape(host.url + host.href(r))}</loc></url>\n" for r in site.routes()
    )
    sitemap = file.read_bytes().replace(b"</urlset>", f"{urls}</urlset>".encode())
    file.write_bytes(sitemap)
    file.with_suffix(".xml.gz").write_bytes(gzip.compress(sitemap, 6, mtime=0))
