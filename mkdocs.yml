site_name: Gaussians to diffusion
docs_dir: content/prose
theme: {name: material}
plugins:
  - porism: {root: content}
