site_name: My library
docs_dir: content/prose # ordinary pages
theme: {name: material}
plugins:
  - porism: {root: content}
